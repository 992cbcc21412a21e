//! The lints that need only the syntax tree, and the one walk over it that raises them.

use base::{IndexSet, Span, Symbol, with_stack};
use hir::HirQueries;
use query::{Cx, InputQueries};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use crate::warnings::mistakes;
use crate::{text_direction, unsafe_code};

pub(crate) fn check(cx: &Cx) {
    let files = IndexSet::from_iter([cx.options().root_file]);
    let mut walk = Walk { cx, is_foreign: false, is_associated: false, files };
    walk.visit_items(&cx.resolved().krate.items);
    for file in walk.files {
        text_direction::check_file(cx, file);
    }
}

struct Walk<'a> {
    cx: &'a Cx,
    /// Whether the items being visited lie in an `extern` block.
    is_foreign: bool,
    /// Whether they lie in a trait or an impl.
    is_associated: bool,
    /// Those in which the items so far were written.
    files: IndexSet<Symbol>,
}

impl<'ast> Visitor<'ast> for Walk<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if item.span.expansion().is_none() {
            self.files.insert(item.span.file);
        }
        unsafe_code::check_item(self.cx, item, self.is_foreign);
        if matches!(item.kind, ItemKind::Const { .. }) && !self.is_associated {
            check_constant_symbol(self.cx, item);
        }
        if let ItemKind::Impl(block) = &item.kind {
            check_deprecation(self.cx, item, block);
            check_constant_lifetimes(self.cx, block);
        }

        let is_extern_block = matches!(item.kind, ItemKind::ExternBlock { .. });
        let was_foreign = std::mem::replace(&mut self.is_foreign, is_extern_block);
        let has_members = matches!(item.kind, ItemKind::Trait(_) | ItemKind::Impl(_));
        let was_associated = std::mem::replace(&mut self.is_associated, has_members);
        with_stack(|| visit::walk_item(self, item));
        self.is_associated = was_associated;
        self.is_foreign = was_foreign;
    }

    fn visit_block(&mut self, block: &'ast Block) {
        unsafe_code::check_block(self.cx, block);
        visit::walk_block(self, block);
    }
}

fn check_constant_symbol(cx: &Cx, constant: &Item) {
    if Attribute::find(&constant.attributes, "no_mangle").is_some() {
        cx.emit(mistakes::constant_with_symbol(constant.span));
    }
}

/// A caller names the trait's member, and never the impl's.
fn check_deprecation(cx: &Cx, item: &Item, block: &Impl) {
    if block.of_trait.is_none() {
        return;
    }
    for marked in [item].into_iter().chain(&block.items) {
        if let Some(meta) = Attribute::find(&marked.attributes, "deprecated") {
            cx.emit(mistakes::useless_deprecated(meta.span));
        }
    }
}

/// In `impl<'a> Reader<'a> { const NAME: &str = ..; }`, the `&` could be meant for `'a`.
fn check_constant_lifetimes(cx: &Cx, block: &Impl) {
    for member in &block.items {
        let ItemKind::Const { ty, .. } = &member.kind else { continue };
        let mut elided = ElidedLifetimes::default();
        elided.visit_ty(ty);
        if let Some(&span) = elided.0.first()
            && has_lifetime(block)
        {
            cx.emit(mistakes::elided_lifetime_in_constant(span));
        }
    }
}

fn has_lifetime(block: &Impl) -> bool {
    let mut in_header = ElidedLifetimes::default();
    in_header.visit_ty(&block.self_ty);
    if let Some(of_trait) = &block.of_trait {
        in_header.visit_path(of_trait);
    }
    let is_lifetime = |param: &GenericParam| param.kind == GenericParamKind::Lifetime;
    !in_header.0.is_empty() || block.generics.params.iter().any(is_lifetime)
}

/// Each `&` with no lifetime, and each `'_`, but for those of a function's signature.
#[derive(Default)]
struct ElidedLifetimes(Vec<Span>);

impl<'ast> Visitor<'ast> for ElidedLifetimes {
    fn visit_ty(&mut self, ty: &'ast Ty) {
        if let TyKind::FnPointer(_) = ty.kind {
            return;
        }
        if let TyKind::Reference(None, ..) = ty.kind {
            self.0.push(ty.span);
        }
        with_stack(|| visit::walk_ty(self, ty));
    }

    fn visit_path_segment(&mut self, segment: &'ast PathSegment) {
        if !matches!(segment.args.as_deref(), Some(GenericArgs::Parenthesized { .. })) {
            visit::walk_path_segment(self, segment);
        }
    }

    fn visit_lifetime(&mut self, lifetime: &'ast Lifetime) {
        if lifetime.ident.name == "'_" {
            self.0.push(lifetime.ident.span);
        }
    }

    fn visit_anon_const(&mut self, _: &'ast AnonConst) {}
}
