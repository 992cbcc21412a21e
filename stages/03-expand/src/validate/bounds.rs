//! Checks where each kind of bound may stand.
//!
//! ```text
//!                                    Trait   'a   ?Sized   use<..>
//! T: ..   where T is declared         yes   yes    once
//! impl ..                             yes   yes    once     see `captures`
//! 'a: ..                                    yes
//! anywhere else                       yes   yes
//! ```

use base::Span;
use syntax::ast::*;

use super::{Validator, captures};
use crate::errors::bounds as errors;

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
            self.syntax_error(errors::trait_bound_on_lifetime(bound.span()));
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
            self.report(errors::misplaced_relaxed_bound(bound.span()));
        }
        self.refuse_captures(bounds);
    }

    pub(super) fn check_bounds_of_impl_trait(&self, bounds: &[Bound], span: Span) {
        if !bounds.iter().any(|bound| matches!(bound, Bound::Trait(_))) {
            self.report(errors::impl_without_trait(span));
        }
        self.check_relaxed_once(bounds);
    }

    fn check_relaxed_once<'b>(&self, bounds: impl IntoIterator<Item = &'b Bound>) {
        let mut relaxed = bounds.into_iter().filter(|bound| is_relaxed(bound));
        if let (Some(first), Some(second)) = (relaxed.next(), relaxed.next()) {
            self.report(errors::relaxed_twice(first.span(), second.span()));
        }
    }

    fn refuse_captures<'b>(&self, bounds: impl IntoIterator<Item = &'b Bound>) {
        for bound in bounds.into_iter().filter(|bound| matches!(bound, Bound::Use(..))) {
            self.report(errors::misplaced_captures(bound.span()));
        }
    }

    /// What holds of a bound wherever it stands.
    pub(super) fn check_bound(&self, bound: &Bound) {
        match bound {
            Bound::Trait(TraitBound { is_maybe: true, binder, span, .. }) if !binder.is_empty() => {
                self.syntax_error(errors::relaxed_with_binder(*span));
            }
            Bound::Trait(bound) => self.check_binder(&bound.binder),
            Bound::Use(listed, span)
                if !listed.iter().all(|arg| captures::name_of(arg).is_some()) =>
            {
                self.syntax_error(errors::capture_is_no_name(*span));
            }
            Bound::Use(..) | Bound::Outlives(_) => {}
        }
    }

    pub(super) fn check_binder(&self, binder: &[GenericParam]) {
        for bound in binder.iter().flat_map(|param| &param.bounds) {
            self.report(errors::bound_in_binder(bound.span()));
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
