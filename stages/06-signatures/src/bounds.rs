//! From bounds as they were written to predicates.
//!
//! ```text
//! T: Iterator<Item = u8> + 'a      =>      T: Iterator,  <T as Iterator>::Item == u8,  T: 'a
//! ```

use base::{DefId, HirId};
use hir::AssocConstraintKind;
use types::*;

use crate::associated_types::Naming;
use crate::lowering::has_undecided_lifetime;
use crate::{Omitted, TypeLowering, errors};

impl TypeLowering<'_> {
    pub(crate) fn lower_trait_ref(
        &mut self,
        path: &hir::Path,
        self_ty: Ty,
        at: HirId,
    ) -> Option<TraitRef> {
        let def = path.res.as_trait()?;
        let segment = path.segment_from_end(0);
        let args = self.lower_args(def, segment, &[self_ty.into()], at, Omitted::Defaulted);
        Some(TraitRef { def, args })
    }

    /// The predicates that `bounds` state about a type with no bound lifetimes.
    pub(crate) fn lower_bounds(&mut self, self_ty: Ty, bounds: &[hir::Bound]) -> Vec<Predicate> {
        let mut predicates = Vec::new();
        self.in_binder(&[], |this| this.push_bounds(self_ty, bounds, &mut predicates));
        predicates
    }

    pub(crate) fn lower_where_predicate(
        &mut self,
        predicate: &hir::WherePredicate,
    ) -> Vec<Predicate> {
        let mut predicates = Vec::new();
        match predicate {
            hir::WherePredicate::Type { bound_lifetimes, ty, bounds } => {
                self.in_binder(bound_lifetimes, |this| {
                    let self_ty = this.lower_ty(ty);
                    this.push_bounds(self_ty, bounds, &mut predicates);
                });
            }
            hir::WherePredicate::Lifetime { longer, shorter } => {
                let longer = self.lower_lifetime(*longer);
                for &shorter in shorter {
                    let shorter = self.lower_lifetime(shorter);
                    predicates.push(Binder(PredicateKind::RegionOutlives(longer, shorter)));
                }
            }
        }
        predicates
    }

    /// The caller has entered the predicates' binder. A bound's own `for<..>` joins that binder,
    /// so that a predicate has exactly one.
    fn push_bounds(&mut self, self_ty: Ty, bounds: &[hir::Bound], predicates: &mut Vec<Predicate>) {
        for bound in bounds {
            match bound {
                hir::Bound::Trait(bound) => {
                    let binder = self.binders.last_mut().expect("the caller entered a binder");
                    binder.extend(&bound.bound_lifetimes);
                    self.push_trait_bound(self_ty, bound, predicates);
                }
                hir::Bound::Outlives(lifetime) => {
                    let region = self.lower_lifetime(*lifetime);
                    predicates.push(Binder(PredicateKind::TypeOutlives(self_ty, region)));
                }
                hir::Bound::MaybeSized | hir::Bound::Use(_) => {}
            }
        }
    }

    /// One predicate for the trait, and more for what its `<..>` says of its associated types.
    fn push_trait_bound(
        &mut self,
        self_ty: Ty,
        bound: &hir::TraitBound,
        predicates: &mut Vec<Predicate>,
    ) {
        let Some(trait_ref) = self.lower_trait_ref(&bound.path, self_ty, bound.id) else { return };
        predicates.push(trait_ref.into());

        for constraint in bound.path.segment_from_end(0).iter().flat_map(|last| &last.constraints) {
            let Some((assoc, args)) =
                self.lower_associated(&[trait_ref], &constraint.item, Naming::Constraint)
            else {
                continue;
            };
            let args = self.bind_lifetimes_of_supertraits(assoc, args);
            match &constraint.kind {
                // `Item = u8`
                AssocConstraintKind::Equals(ty) => {
                    let ty = self.lower_ty(ty);
                    if has_undecided_lifetime(args, ty) {
                        self.cx.emit(errors::undecided_lifetime_in_bound(bound.id));
                    }
                    predicates.push(Binder(PredicateKind::Projection { assoc, args, ty }));
                }
                // `Item: Copy`
                AssocConstraintKind::Bounds(bounds) => {
                    self.push_bounds(Ty::new(TyKind::Projection(assoc, args)), bounds, predicates);
                }
            }
        }
    }

    /// With `trait Sub: for<'a> Super<'a>`, the bound `Sub<Name = T>` fixes `Name` for every `'a`.
    /// The search for `Name` has erased that lifetime, so it joins the predicate's binder here.
    fn bind_lifetimes_of_supertraits(&mut self, assoc: DefId, args: GenericArgs) -> GenericArgs {
        if self.is_in_body() {
            return args;
        }
        let binder = self.binders.last_mut().expect("the caller entered a binder");
        args.fill_erased_regions(|depth| {
            binder.push(assoc);
            Region::Bound { depth, index: binder.len() as u32 - 1 }
        })
    }
}
