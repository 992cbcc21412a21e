//! Turns "this value goes in that place" into constraints.
//!
//! ```text
//! &'1 &'2 u8        into   &'3 &'4 u8             '1: '3   '2: '4
//! &'1 mut &'2 u8    into   &'3 mut &'4 u8         '1: '3   '2: '4   '4: '2
//! ```
//!
//! The two types have the same shape, since type checking unified them. So this walks down both,
//! and [`Variance`] says which way each pair of lifetimes goes.

use traits::RegionKind;
use types::Variance::{Bivariant, Contravariant, Covariant, Invariant};
use types::*;

use super::Constraints;

impl Constraints<'_> {
    /// A `value` must be able to stand in for a `place`.
    pub fn flows_into(&mut self, value: Ty, place: Ty) {
        self.relate(value, place, Covariant);
    }

    pub fn relate(&mut self, a: Ty, b: Ty, variance: Variance) {
        use TyKind::*;
        match (a.kind(), b.kind()) {
            _ if a == b || variance == Bivariant || !(a.has_regions() || b.has_regions()) => {}
            (Ref(a_region, mutability, a), Ref(b_region, _, b)) => {
                self.relate_regions(a_region, b_region, variance);
                self.relate(a, b, variance.behind(mutability));
            }
            (RawPtr(_, a), RawPtr(mutability, b)) => self.relate(a, b, variance.behind(mutability)),
            (Array(a, _), Array(b, _)) | (Slice(a), Slice(b)) => self.relate(a, b, variance),
            (Tuple(a), Tuple(b)) => a.iter().zip(b).for_each(|(a, b)| self.relate(a, b, variance)),
            (Adt(def, a), Adt(other, b)) if def == other => {
                for (index, &inner) in self.cx.variances_of(def).iter().enumerate() {
                    self.relate_args(a[index], b[index], variance.then(inner));
                }
            }
            (FnDef(def, a), FnDef(other, b))
            | (Closure(def, a), Closure(other, b))
            | (Projection(def, a), Projection(other, b))
            | (Opaque(def, a), Opaque(other, b))
                if def == other =>
            {
                a.iter().zip(b).for_each(|(a, b)| self.relate_args(a, b, Invariant));
            }
            (FnPtr(a), FnPtr(b)) => self.relate_binders(a, b, variance, Self::relate_signatures),
            (Dyn(a, a_region), Dyn(b, b_region)) => {
                self.relate_regions(a_region, b_region, variance);
                self.relate_binders(a, b, variance, Self::relate_objects);
            }
            // What a recursive call gives is the hidden type only if it was given our own lifetimes.
            (Opaque(def, _), _) if let Some(hidden) = self.infer.hidden_behind(a) => {
                self.relate(a, self.cx.type_of(def), Invariant);
                self.relate(hidden, b, variance);
            }
            _ => {}
        }
    }

    fn relate_args(&mut self, a: GenericArg, b: GenericArg, variance: Variance) {
        match (a, b) {
            (GenericArg::Lifetime(a), GenericArg::Lifetime(b)) => {
                self.relate_regions(a, b, variance)
            }
            (GenericArg::Type(a), GenericArg::Type(b)) => {
                base::with_stack(|| self.relate(a, b, variance))
            }
            _ => {}
        }
    }

    fn relate_regions(&mut self, a: Region, b: Region, variance: Variance) {
        if matches!(variance, Covariant | Invariant) {
            self.add(a, b);
        }
        if matches!(variance, Contravariant | Invariant) {
            self.add(b, a);
        }
    }

    pub fn relate_signatures(&mut self, a: FnSig, b: FnSig, variance: Variance) {
        for (a, b) in a.inputs.iter().zip(b.inputs) {
            self.relate(a, b, variance.then(Contravariant));
        }
        self.relate(a.output, b.output, variance);
    }

    fn relate_objects(&mut self, a: DynTy, b: DynTy, _: Variance) {
        a.args.iter().zip(b.args).for_each(|(a, b)| self.relate_args(a, b, Invariant));
        a.projections
            .iter()
            .zip(b.projections)
            .for_each(|(a, b)| self.relate(a.ty, b.ty, Invariant));
    }

    /// One `for<'a> ..` stands in for another if, whatever lifetimes are chosen for the second,
    /// some can be chosen for the first.
    fn relate_binders<T: Foldable + PartialEq>(
        &mut self,
        a: Binder<T>,
        b: Binder<T>,
        variance: Variance,
        relate: fn(&mut Self, T, T, Variance),
    ) {
        if a.erase_regions() == b.erase_regions() {
            return relate(self, a.erased(), b.erased(), variance);
        }
        let directions = [(a, b, Covariant), (b, a, Contravariant)];
        for (value, place, direction) in directions {
            if variance == direction || variance == Invariant {
                let place = self.infer.instantiate(place, RegionKind::Placeholder);
                let value = self.infer.instantiate(value, RegionKind::Inferred);
                relate(self, value, place, Covariant);
            }
        }
    }
}
