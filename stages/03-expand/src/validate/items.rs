//! Checks items, their generics and their types.

use base::{Edition, Span};
use syntax::ast::*;

use super::Validator;
use crate::placement::Container;

impl Validator<'_> {
    pub(super) fn check_item(&self, item: &Item) {
        self.check_visibility(item);
        match &item.kind {
            ItemKind::Fn(function) => self.check_function(function),
            ItemKind::Impl(block) => self.check_impl(block, item.span),
            ItemKind::Trait(definition) => {
                if definition.is_auto {
                    self.library_only(item.span, "an `auto trait`");
                }
                self.refuse_maybe_bounds(&definition.supertraits);
            }
            ItemKind::Union(_, fields) if fields.fields.is_empty() => {
                self.error(item.span, "a union needs at least one field");
            }
            ItemKind::ExternBlock { is_unsafe: false, .. }
                if self.edition_at(item.span) >= Edition::E2024 =>
            {
                self.error(item.span, "from edition 2024, this is written `unsafe extern`");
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
            _ => {}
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
                self.error(span, "a macro is made public by `#[macro_export]`")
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
            self.check_attributes(&param.attributes);
            if param.is_self() && (position > 0 || !self.container.is_associated()) {
                self.error(param.span, "`self` can only be the first parameter of a method");
            }
            if function.body.is_none() && !is_plain_name(&param.pat) && !param.is_self() {
                let code = if is_foreign { "E0130" } else { "E0642" };
                self.coded(
                    code,
                    param.pat.span,
                    "a function with no body has no use for a pattern",
                );
            }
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
        let of_params = generics
            .params
            .iter()
            .filter(|param| is_lifetime(param))
            .flat_map(|param| &param.bounds);
        let of_predicates =
            generics.predicates.iter().flat_map(|predicate| match &predicate.kind {
                WherePredicateKind::Lifetime { bounds, .. } => bounds.as_slice(),
                WherePredicateKind::Type { .. } => &[],
            });
        for bound in
            of_params.chain(of_predicates).filter(|bound| !matches!(bound, Bound::Outlives(_)))
        {
            self.error(bound.span(), "a lifetime can only be bounded by other lifetimes");
        }
    }

    pub(super) fn check_ty(&self, ty: &Ty) {
        match &ty.kind {
            TyKind::Dyn(bounds) => self.refuse_maybe_bounds(bounds),
            TyKind::Impl(bounds)
                if !bounds.iter().any(|bound| matches!(bound, Bound::Trait(_))) =>
            {
                self.error(ty.span, "`impl` needs at least one trait");
            }
            _ => {}
        }
    }

    fn refuse_maybe_bounds(&self, bounds: &[Bound]) {
        for bound in bounds
            .iter()
            .filter(|bound| matches!(bound, Bound::Trait(TraitBound { is_maybe: true, .. })))
        {
            self.error(
                bound.span(),
                "`?` lifts a bound that is there by default, and here none is",
            );
        }
    }
}

fn is_plain_name(pat: &Pat) -> bool {
    let plain = BindingMode::Value(Mutability::Not);
    matches!(pat.kind, PatKind::Wildcard)
        || matches!(pat.kind, PatKind::Binding { mode, subpattern: None, .. } if mode == plain)
}
