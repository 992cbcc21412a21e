//! The built-in trait `Unsize`: which type can be seen, behind a pointer, as which unsized one.
//!
//! ```text
//! [u8; 4]            Unsize<[u8]>                the pointer gains a length
//! u8                 Unsize<dyn Debug>           the pointer gains a vtable
//! dyn Error + Send   Unsize<dyn Debug>           the vtable leads to a supertrait's
//! Cell<[u8; 4]>      Unsize<Cell<[u8]>>          the last field does one of those
//! ```

use base::DefId;
use hir::{HirLookups, LangItem};
use types::*;

use crate::builtin_impls::holds_if;
use crate::environment::{dyn_predicates, object_bounds_for};
use crate::regions::Rule;
use crate::{Cause, Failure, Goal, InferCx, RegionKind};

impl InferCx<'_> {
    /// Decides `source: Unsize<target>`.
    pub(crate) fn unsize(&mut self, source: Ty, target: Ty, cause: &Cause) -> Result<(), Failure> {
        if target.is_unknown() {
            return Err(Failure::Ambiguous);
        }
        match (source.kind(), target.kind()) {
            (TyKind::Array(from, _), TyKind::Slice(to)) => holds_if(self.unify(from, to).is_ok()),
            (TyKind::Dyn(from, long), TyKind::Dyn(to, short)) => {
                self.note_outlives(GenericArg::Lifetime(long), short, Rule::TypeBound);
                self.unsize_object(source, from, to, short, cause)
            }
            (_, TyKind::Dyn(_, region)) => {
                // The pointer has room for a vtable or a length, and not for both.
                let sized = TraitRef::new(self.cx.lang_item(LangItem::Sized), [source]);
                self.require(Goal::Trait(sized), cause);
                self.require_object_bounds(source, target, cause);
                self.note_outlives(source.into(), region, Rule::TypeBound);
                Ok(())
            }
            (TyKind::Adt(def, from), TyKind::Adt(to_def, to)) if def == to_def => {
                self.unsize_struct(def, from, to, cause)
            }
            _ => Err(Failure::NoImpl),
        }
    }

    /// One `dyn` can become another that promises less: a supertrait, fewer auto traits, or only a
    /// shorter lifetime.
    fn unsize_object(
        &mut self,
        source: Ty,
        from: Binder<DynTy>,
        to: Binder<DynTy>,
        region: Region,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let promised = dyn_predicates(self.cx, source);
        let promised_traits = || promised.iter().filter_map(|bound| bound.as_trait());
        let is_promised = |def| promised_traits().any(|bound| bound.def == def);
        holds_if(to.0.principal.into_iter().chain(to.0.auto_traits).all(is_promised))?;

        // With the same trait, the vtable stays as it is.
        let target = Ty::new(TyKind::Dyn(to, region));
        if from.0.principal == to.0.principal {
            let fewer_auto_traits = Binder(DynTy { auto_traits: to.0.auto_traits, ..from.0 });
            let weakened = Ty::new(TyKind::Dyn(fewer_auto_traits, region));
            return holds_if(self.relate(weakened, target, Variance::Covariant).is_ok());
        }

        if let Some(supertrait) = to.0.principal {
            let args = self.instantiate(Binder(to.0.args), RegionKind::Placeholder);
            let args = [source.into()].into_iter().chain(self.forget_regions(args)).collect();
            self.select_supertrait(TraitRef { def: supertrait, args }, cause)?;
        }
        self.require_object_bounds(source, target, cause);
        Ok(())
    }

    /// Requires of `source` all that the `dyn` type `object` promises.
    fn require_object_bounds(&mut self, source: Ty, object: Ty, cause: &Cause) {
        for predicate in object_bounds_for(self.cx, object, source) {
            self.require_predicate(predicate, cause);
        }
    }

    /// A struct unsizes when its last field does, and the parameters that this changes appear in
    /// no other field.
    fn unsize_struct(
        &mut self,
        def: DefId,
        from: GenericArgs,
        to: GenericArgs,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let adt = self.cx.adt_def(def);
        let tail = adt.last_field().ok_or(Failure::NoImpl)?;
        let (_, other_fields) = adt.variants[0].fields.split_last().expect("it has a last field");
        let may_change = |index: usize| {
            mentions_param(tail, index)
                && !other_fields.iter().any(|field| mentions_param(field.ty, index))
        };
        holds_if((0..from.len()).any(may_change))?;

        // Every other argument must stay as it is.
        let changed =
            (0..from.len()).map(|index| if may_change(index) { to[index] } else { from[index] });
        holds_if(self.unify_args(changed.collect(), to).is_ok())?;

        let tails = [tail.substitute(from), tail.substitute(to)];
        self.require_predicate(
            TraitRef::new(self.cx.lang_item(LangItem::Unsize), tails).into(),
            cause,
        );
        Ok(())
    }
}

fn mentions_param(ty: Ty, index: usize) -> bool {
    ty.any_part(|part| matches!(part.kind(), TyKind::Param(param) if param.index as usize == index))
}
