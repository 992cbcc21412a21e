//! Checks where each kind of bound may stand.
//!
//! ```text
//!                                    Trait   'a   ?Sized   use<..>
//! T: ..   where T is declared         yes   yes    once
//! impl ..                             yes   yes    once     see `captures`
//! 'a: ..                                    yes
//! anywhere else                       yes   yes
//! ```

use base::{Diagnostic, Span};
use syntax::ast::*;

use super::{Validator, captures};

impl Validator<'_> {
    pub(super) fn check_bounds_of_generics(&self, generics: &Generics) {
        for param in &generics.params {
            if param.kind == GenericParamKind::Lifetime {
                self.check_bounds_of_lifetime(&param.bounds);
                continue;
            }
            let mut bounds: Vec<&Bound> = param.bounds.iter().collect();
            for predicate in &generics.predicates {
                if let WherePredicateKind::Type { bounds: more, .. } = &predicate.kind
                    && is_about(predicate, param)
                {
                    bounds.extend(more);
                }
            }
            self.check_bounds_of_parameter(bounds);
        }

        for predicate in &generics.predicates {
            match &predicate.kind {
                WherePredicateKind::Lifetime { bounds, .. } => {
                    self.check_bounds_of_lifetime(bounds)
                }
                WherePredicateKind::Type { binder, bounds, .. } => {
                    self.check_binder(binder);
                    if !generics.params.iter().any(|param| is_about(predicate, param)) {
                        self.check_plain_bounds(bounds);
                    }
                }
            }
        }
    }

    fn check_bounds_of_lifetime(&self, bounds: &[Bound]) {
        for bound in bounds.iter().filter(|bound| !matches!(bound, Bound::Outlives(_))) {
            self.syntax_error(bound.span(), "a lifetime can only be bounded by other lifetimes");
        }
    }

    /// The bounds of a type parameter or of an associated type, which is `Sized` by default.
    pub(super) fn check_bounds_of_parameter<'b>(
        &self,
        bounds: impl IntoIterator<Item = &'b Bound> + Clone,
    ) {
        self.check_relaxed_once(bounds.clone());
        self.refuse_captures(bounds);
    }

    pub(super) fn check_plain_bounds(&self, bounds: &[Bound]) {
        for bound in bounds.iter().filter(|bound| is_relaxed(bound)) {
            self.error(
                bound.span(),
                "`?` can lift a bound only where a type parameter is declared",
            );
        }
        self.refuse_captures(bounds);
    }

    pub(super) fn check_bounds_of_impl_trait(&self, bounds: &[Bound], span: Span) {
        if !bounds.iter().any(|bound| matches!(bound, Bound::Trait(_))) {
            self.error(span, "`impl` needs at least one trait");
        }
        self.check_relaxed_once(bounds);
    }

    fn check_relaxed_once<'b>(&self, bounds: impl IntoIterator<Item = &'b Bound>) {
        let mut relaxed = bounds.into_iter().filter(|bound| is_relaxed(bound));
        if let (Some(first), Some(second)) = (relaxed.next(), relaxed.next()) {
            let error = Diagnostic::coded("E0203", first.span(), "this bound is lifted twice");
            self.report(error.label(second.span(), "lifted again here"));
        }
    }

    fn refuse_captures<'b>(&self, bounds: impl IntoIterator<Item = &'b Bound>) {
        for bound in bounds.into_iter().filter(|bound| matches!(bound, Bound::Use(..))) {
            self.error(
                bound.span(),
                "`use<..>` is only for the `impl Trait` that a function returns",
            );
        }
    }

    /// What holds of a bound wherever it stands.
    pub(super) fn check_bound(&self, bound: &Bound) {
        match bound {
            Bound::Trait(TraitBound { is_maybe: true, binder, span, .. }) if !binder.is_empty() => {
                self.syntax_error(*span, "a bound with `?` cannot have a `for<..>`");
            }
            Bound::Trait(bound) => self.check_binder(&bound.binder),
            Bound::Use(listed, span)
                if !listed.iter().all(|arg| captures::name_of(arg).is_some()) =>
            {
                self.syntax_error(*span, "`use<..>` lists only the names of parameters");
            }
            Bound::Use(..) | Bound::Outlives(_) => {}
        }
    }

    pub(super) fn check_binder(&self, binder: &[GenericParam]) {
        for bound in binder.iter().flat_map(|param| &param.bounds) {
            self.error(bound.span(), "a lifetime in `for<..>` cannot have bounds");
        }
    }
}

fn is_relaxed(bound: &Bound) -> bool {
    matches!(bound, Bound::Trait(TraitBound { is_maybe: true, .. }))
}

/// Whether the predicate is `T: ..`, for this parameter `T`.
fn is_about(predicate: &WherePredicate, param: &GenericParam) -> bool {
    let WherePredicateKind::Type { binder, ty, .. } = &predicate.kind else { return false };
    let TyKind::Path(path) = &ty.kind else { return false };
    binder.is_empty() && path.as_ident().is_some_and(|word| word.name == param.name.name)
}
