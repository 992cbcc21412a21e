//! Checks items, their generics and their types.

use base::{Diagnostic, Edition, Span};
use syntax::ast::*;

use super::{Target, Validator};
use crate::placement::Container;

impl Validator<'_> {
    pub(super) fn check_item(&self, item: &Item) {
        self.check_visibility(item);
        self.check_unmangled_name(item);
        if self.is_removed {
            self.check_removed_item(item);
        }
        match &item.kind {
            ItemKind::Fn(function) => self.check_function(function),
            ItemKind::Impl(block) => self.check_impl(block, item.span),
            ItemKind::Trait(definition) => {
                if definition.is_auto {
                    self.library_only(item.span, "an `auto trait`");
                    if let Some(member) = definition.items.first() {
                        self.coded("E0380", member.name.span, "an `auto trait` cannot have items");
                    }
                }
                self.check_plain_bounds(&definition.supertraits);
            }
            ItemKind::Union(_, fields) if fields.fields.is_empty() => {
                self.error(item.span, "a union needs at least one field");
            }
            ItemKind::ExternBlock { is_unsafe, items, .. } => {
                if !is_unsafe && self.edition_at(item.span) >= Edition::E2024 {
                    self.error(item.span, "from edition 2024, this is written `unsafe extern`");
                }
                for member in items {
                    self.check_foreign_item(member, *is_unsafe);
                }
            }
            ItemKind::ExternCrate { .. } if item.name.name == "self" => {
                self.error(
                    item.span,
                    "this crate needs a name to go by: `extern crate self as name`",
                );
            }
            ItemKind::Static { safety: Safety::Safe | Safety::Unsafe, .. }
                if self.container != Container::ExternBlock =>
            {
                self.error(item.span, "only a static in an extern block can be `safe` or `unsafe`");
            }
            ItemKind::Const { .. } if item.name.name == "_" && self.container.is_associated() => {
                self.error(item.name.span, "an associated constant needs a name");
            }
            ItemKind::TypeAlias { bounds, .. }
                if self.container != Container::Trait && !bounds.is_empty() =>
            {
                self.error(bounds[0].span(), "only a type in a trait can have bounds");
            }
            ItemKind::TypeAlias { generics, bounds, ty } => {
                self.check_bounds_of_parameter(bounds);
                if !self.container.is_associated()
                    && let (Some(ty), Some(last)) = (ty, generics.predicates.last())
                    && ty.span.context == last.span.context
                    && ty.span.end <= last.span.start
                    && item.span.contains(ty.span)
                    && item.span.contains(last.span)
                {
                    self.error(last.span, "a type alias has its `where` clause before the `=`");
                }
            }
            _ => {}
        }
    }

    /// An item that stays has been through [`admit`](crate::placement::admit).
    fn check_removed_item(&self, item: &Item) {
        // Nightly Rust has types in more places.
        if !self.container.can_hold(&item.kind) && !matches!(item.kind, ItemKind::TypeAlias { .. })
        {
            let (what, place) = (item.kind.describe(), self.container.describe());
            self.syntax_error(item.span, format!("{what} cannot be in {place}"));
        }
    }

    fn check_foreign_item(&self, item: &Item, is_in_unsafe_block: bool) {
        let safety = match &item.kind {
            ItemKind::Fn(function) => function.header.safety,
            ItemKind::Static { safety, .. } => *safety,
            _ => Safety::Default,
        };
        if safety != Safety::Default && !is_in_unsafe_block {
            self.error(item.span, "only in an `unsafe extern` block is an item `safe` or `unsafe`");
        }
        if !item.name.name.as_str().is_ascii() {
            self.error(item.name.span, "the name of a foreign item must be ASCII");
        }
    }

    fn check_visibility(&self, item: &Item) {
        let Some(span) = item.visibility.span() else { return };
        match item.kind {
            _ if matches!(self.container, Container::Trait | Container::TraitImpl) => {
                self.coded("E0449", span, "the items of a trait are as visible as the trait");
            }
            ItemKind::Impl(_) | ItemKind::ExternBlock { .. } => {
                self.coded(
                    "E0449",
                    span,
                    format!("{} has no name to make visible", item.kind.describe()),
                );
            }
            ItemKind::MacroRules(_) => {
                self.syntax_error(span, "a macro is made public by `#[macro_export]`")
            }
            _ => {}
        }
    }

    fn check_impl(&self, block: &Impl, span: Span) {
        match block {
            Impl { is_unsafe: true, of_trait: None, .. } => {
                self.coded("E0197", block.self_ty.span, "only the impl of a trait can be `unsafe`");
            }
            Impl { is_unsafe: true, is_negative: true, .. } => {
                self.coded(
                    "E0198",
                    span,
                    "a negative impl promises nothing, so it cannot be `unsafe`",
                );
            }
            Impl { is_negative: true, .. } => self.library_only(span, "a negative impl"),
            _ => {}
        }
    }

    fn check_function(&self, function: &Function) {
        let (header, span) = (function.header, function.signature_span);
        let is_foreign = self.container == Container::ExternBlock;
        if header.is_async {
            self.unsupported(span, "`async` functions");
        }
        if header.is_const && matches!(self.container, Container::Trait | Container::TraitImpl) {
            let keyword = Span { end: span.end.min(span.start + "const".len() as u32), ..span };
            self.coded("E0379", keyword, "a trait's functions cannot be `const`");
        }
        if is_foreign {
            self.check_foreign_function(function);
        } else if header.safety == Safety::Safe {
            self.error(span, "only a function in an extern block can be marked `safe`");
        } else if function.is_variadic {
            self.coded("E0658", span, "only a function in an extern block can take `...`");
        }
        for (position, param) in function.params.iter().enumerate() {
            if param.is_self() && position > 0 {
                self.syntax_error(param.span, "`self` can only be the first parameter");
            } else if param.is_self() && !self.container.is_associated() {
                self.error(param.span, "only a method can have a `self` parameter");
            }
            if function.body.is_none() {
                self.check_param_without_body(&param.pat);
            } else if self.container == Container::Trait
                && self.edition_at(param.span) == Edition::E2015
                && !matches!(
                    param.pat.kind,
                    PatKind::Wildcard | PatKind::Binding { .. } | PatKind::Reference(..)
                )
            {
                let message =
                    "in edition 2015, a trait's function cannot have a pattern for a parameter";
                self.coded("E0642", param.pat.span, message);
            }
        }
    }

    fn check_param_without_body(&self, pat: &Pat) {
        let message = "a function with no body has no use for a pattern";
        match pat.kind {
            PatKind::Wildcard
            | PatKind::Binding {
                mode: BindingMode::Value(Mutability::Not),
                subpattern: None,
                ..
            } => {}
            _ if self.container == Container::ExternBlock => self.coded("E0130", pat.span, message),
            PatKind::Binding {
                mode: BindingMode::Value(Mutability::Mut),
                subpattern: None,
                ..
            } => {
                self.report(Diagnostic::lint("patterns_in_fns_without_body", pat.span, message));
            }
            _ => self.coded("E0642", pat.span, message),
        }
    }

    fn check_foreign_function(&self, function: &Function) {
        let span = function.signature_span;
        if function.header.is_const || function.header.abi.is_some() {
            self.error(span, "a function in an extern block cannot be `const` or `extern`");
        }
        if function.generics.params.iter().any(|param| param.kind != GenericParamKind::Lifetime) {
            self.coded(
                "E0044",
                span,
                "a foreign function is compiled once, so it cannot be generic",
            );
        }
    }

    pub(super) fn check_generics(&self, generics: &Generics) {
        let is_lifetime = |param: &GenericParam| param.kind == GenericParamKind::Lifetime;
        let has_default = |param: &GenericParam| {
            matches!(
                param.kind,
                GenericParamKind::Type { default: Some(_) }
                    | GenericParamKind::Const { default: Some(_), .. }
            )
        };
        for [earlier, later] in generics.params.array_windows() {
            if is_lifetime(later) && !is_lifetime(earlier) {
                self.error(later.name.span, "lifetimes come before the other parameters");
            } else if has_default(earlier) && !has_default(later) {
                self.error(earlier.name.span, "parameters with a default come last");
            }
        }
    }

    pub(super) fn check_ty(&self, ty: &Ty) {
        match &ty.kind {
            TyKind::Dyn(bounds) => self.check_plain_bounds(bounds),
            TyKind::Impl(bounds) => self.check_bounds_of_impl_trait(bounds, ty.span),
            TyKind::FnPointer(pointer) => {
                self.check_binder(&pointer.binder);
                for attributes in &pointer.attributes {
                    self.check_attributes(attributes, Target::Param);
                }
                if pointer.is_variadic && pointer.abi.is_none_or(|abi| abi.name == "Rust") {
                    self.coded("E0045", ty.span, "only a function with C's ABI can take `...`");
                }
            }
            _ => {}
        }
    }
}
