//! Refuses what the grammar accepts but Rust does not.
//!
//! The grammar is loose on purpose: a macro may take `let` as an expression and never use it, and
//! "`let` is allowed only in a condition" helps more than a list of expected tokens. These checks
//! run on the expanded tree, and need no names and no types.
//!
//! Rust's own parser makes a few of them, so those hold even for what `cfg` removes.

mod attribute_forms;
mod attribute_targets;
pub(crate) mod attributes;
mod bodies;
mod bounds;
mod captures;
mod items;
mod naked;

use base::{DefId, Diagnostic, Edition, Span, with_stack};
use query::{Cx, InputQueries};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use self::attribute_targets::Target;
use crate::errors;
use crate::placement::Container;

pub(crate) fn validate(cx: &Cx, krate: &Crate) {
    let mut validator = Validator::new(cx, Container::Module);
    validator.check_attributes(&krate.attributes, Target::Crate);
    validator.check_main(krate);
    validator.visit_items(&krate.items);
}

pub(crate) fn removed_item(cx: &Cx, item: &Item, container: Container) {
    Validator { is_removed: true, ..Validator::new(cx, container) }.visit_item(item);
}

pub(crate) fn removed_stmt(cx: &Cx, stmt: &Stmt) {
    Validator { is_removed: true, ..Validator::new(cx, Container::Block) }.visit_stmt(stmt);
}

/// These go with the call when it is expanded, so they are checked before.
pub(crate) fn attributes_of_call(cx: &Cx, attributes: &[Attribute]) {
    let validator = Validator::new(cx, Container::Block);
    validator.check_attributes(attributes, Target::MacroCall);
}

struct Validator<'a> {
    cx: &'a Cx,
    container: Container,
    /// A `cfg` removes this code, so only a mistake of syntax counts.
    is_removed: bool,
    /// The `naked_asm!`s that have been found in naked functions.
    naked_bodies: Vec<NodeId>,
}

impl<'a> Validator<'a> {
    fn new(cx: &'a Cx, container: Container) -> Self {
        Validator { cx, container, is_removed: false, naked_bodies: Vec::new() }
    }

    /// Reports a mistake that counts even in code that a `cfg` removes.
    fn syntax_error(&self, error: Diagnostic) {
        self.cx.emit(error);
    }

    /// Reports any other mistake.
    fn report(&self, diagnostic: Diagnostic) {
        if !self.is_removed {
            self.cx.emit(diagnostic);
        }
    }

    fn edition_at(&self, span: Span) -> Edition {
        edition_at(span, self.cx.options().edition)
    }

    /// Refuses what only the library, or one of its macros, may write.
    fn library_only(&self, span: Span, what: &str) {
        if !self.is_by_library(span) {
            self.report(errors::unstable(what, span));
        }
    }

    fn is_by_library(&self, span: Span) -> bool {
        span.is_from_library_macro() || self.cx.is_local(DefId::library())
    }
}

impl<'ast> Visitor<'ast> for Validator<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        self.check_attributes(&item.attributes, Target::of_item(item, self.container));
        self.check_item(item);
        self.check_captures(item);
        self.check_naked(item);
        let outer = self.container;
        self.container = Container::of(&item.kind).unwrap_or(Container::Block);
        with_stack(|| visit::walk_item(self, item));
        self.container = outer;
    }

    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        let outer = std::mem::replace(&mut self.container, Container::Block);
        match &stmt.kind {
            StmtKind::Let(local) => {
                self.check_let(local, stmt.span);
                visit::walk_stmt(self, stmt);
            }
            StmtKind::Expr(expr) | StmtKind::Semi(expr) => self.check_element(expr),
            StmtKind::Item(_) | StmtKind::MacroCall { .. } => visit::walk_stmt(self, stmt),
        }
        self.container = outer;
    }

    fn visit_field_def(&mut self, field: &'ast FieldDef) {
        self.check_attributes(&field.attributes, Target::Field);
        visit::walk_field_def(self, field);
    }

    fn visit_variant(&mut self, variant: &'ast Variant) {
        self.check_attributes(&variant.attributes, Target::Variant);
        let of_fields = variant.fields.fields.iter().filter_map(|field| field.visibility.span());
        for span in variant.visibility_span.into_iter().chain(of_fields) {
            self.report(errors::items::visibility_in_enum(span));
        }
        visit::walk_variant(self, variant);
    }

    fn visit_generics(&mut self, generics: &'ast Generics) {
        self.check_generics(generics);
        self.check_bounds_of_generics(generics);
        visit::walk_generics(self, generics);
    }

    fn visit_generic_param(&mut self, param: &'ast GenericParam) {
        self.check_attributes(&param.attributes, Target::GenericParam);
        visit::walk_generic_param(self, param);
    }

    fn visit_param(&mut self, param: &'ast Param) {
        self.check_attributes(&param.attributes, Target::Param);
        visit::walk_param(self, param);
    }

    fn visit_bound(&mut self, bound: &'ast Bound) {
        self.check_bound(bound);
        visit::walk_bound(self, bound);
    }

    fn visit_generic_arg(&mut self, arg: &'ast GenericArg) {
        if let GenericArg::Bounded(_, bounds) = arg {
            self.check_plain_bounds(bounds);
        }
        visit::walk_generic_arg(self, arg);
    }

    fn visit_use_tree(&mut self, tree: &'ast UseTree) {
        if tree.prefix.segments.iter().any(|segment| segment.args.is_some()) {
            self.syntax_error(errors::items::import_with_arguments(tree.prefix.span));
        }
        visit::walk_use_tree(self, tree);
    }

    fn visit_ty(&mut self, ty: &'ast Ty) {
        self.check_ty(ty);
        with_stack(|| visit::walk_ty(self, ty));
    }

    fn visit_path_segment(&mut self, segment: &'ast PathSegment) {
        let is_binding =
            |arg: &GenericArg| matches!(arg, GenericArg::Equals(..) | GenericArg::Bounded(..));
        if let Some(GenericArgs::Angled { args, span }) = segment.args.as_deref()
            && !args.is_sorted_by_key(is_binding)
        {
            self.report(errors::items::argument_after_binding(*span));
        }
        visit::walk_path_segment(self, segment);
    }

    fn visit_label(&mut self, label: &'ast Lifetime) {
        if matches!(label.ident.name.as_str(), "'static" | "'_") {
            self.syntax_error(errors::bodies::keyword_as_label(label.ident.span));
        }
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        if let Some(first) = expr.attributes.first() {
            self.library_only(first.span, "an attribute on an expression in this place");
        }
        self.check_element(expr);
    }

    fn visit_arm(&mut self, arm: &'ast Arm) {
        self.check_attributes(&arm.attributes, Target::Arm);
        self.visit_pat(&arm.pat);
        if let Some(guard) = &arm.guard {
            self.check_conjuncts(guard);
        }
        self.visit_expr(&arm.body);
    }

    fn visit_pat(&mut self, pat: &'ast Pat) {
        with_stack(|| self.check_pat(pat));
    }
}
