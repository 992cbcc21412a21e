//! Checks items, their generics and their types.

use base::{Edition, Span};
use syntax::ast::*;

use super::{Target, Validator};
use crate::errors::items as errors;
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
            ItemKind::Trait(definition) => self.check_trait(definition, item.span),
            ItemKind::Union(_, fields) => self.check_union(fields, item.span),
            ItemKind::ExternBlock { is_unsafe, items, .. } => {
                self.check_extern_block(*is_unsafe, items, item.span)
            }
            ItemKind::ExternCrate { .. } => self.check_extern_crate(item),
            ItemKind::Static { safety, .. } => self.check_static(*safety, item.span),
            ItemKind::Const { .. } => self.check_const(item.name),
            ItemKind::TypeAlias { generics, bounds, ty } => {
                self.check_type_alias(generics, bounds, ty.as_deref(), item.span)
            }
            ItemKind::Struct(..)
            | ItemKind::Enum(..)
            | ItemKind::Module { .. }
            | ItemKind::Use(_)
            | ItemKind::MacroRules(_)
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => {}
        }
    }

    fn check_trait(&self, definition: &Trait, span: Span) {
        if definition.is_auto {
            self.library_only(span, "an `auto trait`");
            if let Some(member) = definition.items.first() {
                self.report(errors::auto_trait_with_items(member.name.span));
            }
        }
        self.check_plain_bounds(&definition.supertraits);
    }

    fn check_union(&self, fields: &Fields, span: Span) {
        if fields.fields.is_empty() {
            self.report(errors::empty_union(span));
        }
    }

    fn check_extern_block(&self, is_unsafe: bool, items: &[Item], span: Span) {
        if !is_unsafe && self.edition_at(span) >= Edition::E2024 {
            self.report(errors::extern_without_unsafe(span));
        }
        for member in items {
            self.check_foreign_item(member, is_unsafe);
        }
    }

    fn check_extern_crate(&self, item: &Item) {
        if item.name.name == "self" {
            self.report(errors::unnamed_extern_self(item.span));
        }
    }

    fn check_static(&self, safety: Safety, span: Span) {
        if safety != Safety::Default && self.container != Container::ExternBlock {
            self.report(errors::static_with_safety(span));
        }
    }

    fn check_const(&self, name: Ident) {
        if name.name == "_" && self.container.is_associated() {
            self.report(errors::unnamed_associated_const(name.span));
        }
    }

    fn check_type_alias(&self, generics: &Generics, bounds: &[Bound], ty: Option<&Ty>, span: Span) {
        if self.container != Container::Trait
            && let Some(first) = bounds.first()
        {
            self.report(errors::bounds_on_alias(first.span()));
            return;
        }
        self.check_bounds_of_parameter(bounds);

        // The tree does not say on which side of the type a `where` clause was. The spans do.
        if !self.container.is_associated()
            && let Some(ty) = ty
            && let Some(last) = generics.predicates.last()
            && is_written_before(ty.span, last.span, span)
        {
            self.report(errors::late_where_clause(last.span));
        }
    }

    /// An item that stays has been through [`admit`](crate::placement::admit).
    fn check_removed_item(&self, item: &Item) {
        // Nightly Rust has types in more places.
        let is_type_alias = matches!(item.kind, ItemKind::TypeAlias { .. });
        if !self.container.can_hold(&item.kind) && !is_type_alias {
            self.syntax_error(errors::misplaced(&item.kind, self.container, item.span));
        }
    }

    fn check_foreign_item(&self, item: &Item, is_in_unsafe_block: bool) {
        let has_safety = matches!(&item.kind, ItemKind::Fn(function) if function.header.safety != Safety::Default)
            || matches!(item.kind, ItemKind::Static { safety: Safety::Safe | Safety::Unsafe, .. });
        if has_safety && !is_in_unsafe_block {
            self.report(errors::safety_in_plain_extern(item.span));
        }
        if !item.name.name.as_str().is_ascii() {
            self.report(errors::non_ascii_foreign_name(item.name.span));
        }
    }

    fn check_visibility(&self, item: &Item) {
        let Some(span) = item.visibility.span() else { return };
        if self.container.belongs_to_trait() {
            self.report(errors::visibility_in_trait(span));
        } else if let ItemKind::Impl(_) | ItemKind::ExternBlock { .. } = item.kind {
            self.report(errors::visibility_without_name(item.kind.describe(), span));
        } else if let ItemKind::MacroRules(_) = item.kind {
            self.syntax_error(errors::public_macro(span));
        }
    }

    fn check_impl(&self, block: &Impl, span: Span) {
        if block.is_unsafe && block.of_trait.is_none() {
            self.report(errors::unsafe_inherent_impl(block.self_ty.span));
        } else if block.is_unsafe && block.is_negative {
            self.report(errors::unsafe_negative_impl(span));
        } else if block.is_negative {
            self.library_only(span, "a negative impl");
        }
    }

    fn check_function(&self, function: &Function) {
        self.check_header(function);
        for (position, param) in function.params.iter().enumerate() {
            if param.is_self() {
                self.check_self_param(position, param.span);
            }
            // In edition 2015, the parser gives a `_` with no text to a parameter that is only a type.
            let is_anonymous =
                param.pat.kind == PatKind::Wildcard && param.pat.span.start == param.pat.span.end;
            if is_anonymous && self.container != Container::Trait {
                self.syntax_error(errors::anonymous_param(param.span));
            }
            if function.body.is_some() {
                self.check_param_with_body(param);
            } else {
                self.check_param_without_body(&param.pat);
            }
        }
    }

    /// Checks that the words before `fn`, and a final `...`, suit the place that the function is in.
    fn check_header(&self, function: &Function) {
        let Function { header, signature_span: span, .. } = *function;
        if header.is_async && header.is_const {
            self.report(errors::const_and_async(span));
        }
        if header.is_const && self.container.belongs_to_trait() {
            let keyword = Span { end: span.end.min(span.start + "const".len() as u32), ..span };
            self.report(errors::const_in_trait(keyword));
        }

        if self.container == Container::ExternBlock {
            self.check_foreign_function(function);
        } else if header.safety == Safety::Safe {
            self.report(errors::safe_outside_extern(span));
        } else if function.is_variadic {
            self.report(errors::variadic_outside_extern(span));
        }
    }

    fn check_self_param(&self, position: usize, span: Span) {
        if position > 0 {
            self.syntax_error(errors::self_not_first(span));
        } else if !self.container.is_associated() {
            self.report(errors::self_outside_method(span));
        }
    }

    /// In edition 2015 a trait's parameter may be only a type, so most patterns would be ambiguous.
    fn check_param_with_body(&self, param: &Param) {
        let is_simple = matches!(
            param.pat.kind,
            PatKind::Wildcard | PatKind::Binding { .. } | PatKind::Reference(..)
        );
        if self.container == Container::Trait
            && self.edition_at(param.span) == Edition::E2015
            && !is_simple
        {
            self.report(errors::pattern_in_old_trait(param.pat.span));
        }
    }

    /// With no body, a parameter is `_` or a plain name.
    fn check_param_without_body(&self, pat: &Pat) {
        let is_name = |mutability| matches!(pat.kind, PatKind::Binding { mode, subpattern: None, .. } if mode == BindingMode::Value(mutability));
        if pat.kind == PatKind::Wildcard || is_name(Mutability::Not) {
            return;
        }
        if self.container == Container::ExternBlock {
            self.report(errors::pattern_in_foreign_function(pat.span));
        } else if is_name(Mutability::Mut) {
            self.report(errors::mut_without_body(pat.span));
        } else {
            self.report(errors::pattern_without_body(pat.span));
        }
    }

    fn check_foreign_function(&self, function: &Function) {
        let span = function.signature_span;
        if function.header.is_const || function.header.is_async || function.header.abi.is_some() {
            self.report(errors::qualified_foreign_function(span));
        }
        if function.generics.params.iter().any(|param| param.kind != GenericParamKind::Lifetime) {
            self.report(errors::generic_foreign_function(span));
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
                self.report(errors::late_lifetime(later.name.span));
            } else if has_default(earlier) && !has_default(later) {
                self.report(errors::early_default(earlier.name.span));
            }
        }
    }

    pub(super) fn check_ty(&self, ty: &Ty) {
        match &ty.kind {
            TyKind::Dyn(bounds) => self.check_plain_bounds(bounds),
            TyKind::Impl(bounds) => self.check_bounds_of_impl_trait(bounds, ty.span),
            TyKind::FnPointer(pointer) => self.check_fn_pointer(pointer, ty.span),
            TyKind::Path(_)
            | TyKind::Reference(..)
            | TyKind::Pointer(..)
            | TyKind::Tuple(_)
            | TyKind::Paren(_)
            | TyKind::Slice(_)
            | TyKind::Array(..)
            | TyKind::Never
            | TyKind::Infer
            | TyKind::MacroCall(_)
            | TyKind::Refused(_)
            | TyKind::Error => {}
        }
    }

    fn check_fn_pointer(&self, pointer: &FnPointer, span: Span) {
        self.check_binder(&pointer.binder);
        for attributes in &pointer.attributes {
            self.check_attributes(attributes, Target::Param);
        }
        if pointer.is_variadic && pointer.abi.is_none_or(|abi| abi.name == "Rust") {
            self.report(errors::variadic_rust_pointer(span));
        }
    }
}

/// Two spans can be compared only if they come from the same text, which here is that of `item`.
fn is_written_before(first: Span, second: Span, item: Span) -> bool {
    first.context == second.context
        && item.contains(first)
        && item.contains(second)
        && first.end <= second.start
}
