//! The impls that no library could write, because they cover types without number or without a
//! name: every tuple is `Clone`, every closure is `FnOnce`, every array unsizes to a slice.

use base::DefId;
use hir::{HirLookups, HirQueries, LangItem};
use types::*;

use crate::environment::dyn_predicates;
use crate::fulfill::Cause;
use crate::regions::Rule;
use crate::{Failure, Goal, InferCx, RegionKind};

pub(crate) enum Builtin {
    Decided(Result<(), Failure>),
    /// No rule speaks of this goal.
    AskImpls,
}

fn holds_if(condition: bool) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::NoImpl) }
}

impl InferCx<'_> {
    pub(crate) fn builtin_impl(&mut self, goal: TraitRef, cause: &Cause) -> Builtin {
        let ty = goal.self_ty();
        let lang_item = self.cx.lang_items().item_of(goal.def);
        Builtin::Decided(match lang_item {
            Some(LangItem::Sized) => self.sized(goal, cause),
            Some(LangItem::Copy | LangItem::Clone) => match ty.kind() {
                TyKind::FnDef(..) | TyKind::FnPtr(_) | TyKind::Infer(_) => Ok(()),
                TyKind::Tuple(_) | TyKind::Closure(..) => self.require_of_parts(goal, cause),
                _ => return Builtin::AskImpls,
            },
            Some(LangItem::Tuple) => holds_if(matches!(ty.kind(), TyKind::Tuple(_))),
            Some(LangItem::FnPtr) => holds_if(matches!(ty.kind(), TyKind::FnPtr(_))),
            Some(LangItem::Unsize) => self.unsize(ty, goal.args.type_at(1), goal.def, cause),
            Some(item @ (LangItem::Fn | LangItem::FnMut | LangItem::FnOnce)) if is_callable(ty) => {
                let kind = ClosureKind::ALL.into_iter().find(|kind| kind.lang_item() == item);
                self.callable(goal, kind.expect("one of the three"), cause)
            }
            _ if self.is_auto_without_impl(goal) => self.require_of_parts(goal, cause),
            _ => return Builtin::AskImpls,
        })
    }

    fn sized(&mut self, goal: TraitRef, cause: &Cause) -> Result<(), Failure> {
        let ty = goal.self_ty();
        holds_if(!ty.is_never_sized() && !ty.is_abstract())?;
        if let Some(tail) = self.cx.last_field(ty) {
            self.require_predicate(TraitRef::new(goal.def, [tail]).into(), cause);
        }
        Ok(())
    }

    /// An auto trait follows a type's parts, unless someone wrote an impl for that kind of type.
    fn is_auto_without_impl(&self, goal: TraitRef) -> bool {
        let head = goal.self_ty().head();
        self.cx.is_auto_trait(goal.def)
            && (head.is_none() || self.cx.impls_of(Some(goal.def)).with_head(head).is_empty())
    }

    /// Requires the goal's trait of everything that its type is made of.
    fn require_of_parts(&mut self, goal: TraitRef, cause: &Cause) -> Result<(), Failure> {
        let parts = match goal.self_ty().kind() {
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Dyn(..) => {
                return Err(Failure::NoImpl);
            }
            TyKind::Tuple(elements) => elements.to_vec(),
            TyKind::Closure(_, args) => vec![ClosureArgs(args).captures_tuple()],
            TyKind::Array(part, _) | TyKind::Slice(part) => vec![part],
            TyKind::Ref(_, _, part) | TyKind::RawPtr(_, part) => vec![part],
            TyKind::Opaque(def, args) => vec![self.type_for_auto_traits(def, args, cause)?],
            TyKind::Adt(def, args) if self.cx.is_lang_item(def, LangItem::PhantomData) => {
                vec![args.type_at(0)]
            }
            TyKind::Adt(def, args) => {
                let adt = self.cx.adt_def(def);
                let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
                fields.map(|field| field.ty.substitute(args)).collect()
            }
            _ => vec![],
        };
        for part in parts {
            self.require_predicate(TraitRef::new(goal.def, [part]).into(), cause);
        }
        Ok(())
    }

    /// The normalized signature of a function item, a function pointer or a closure.
    pub fn signature_of(&mut self, callee: Ty, cause: &Cause) -> Option<FnSig> {
        let sig = match callee.kind() {
            TyKind::FnDef(def, args) if !self.tracks_regions() => {
                self.cx.fn_sig(def).substitute(args)
            }
            _ => self.instantiate(self.cx.bound_sig(callee)?, RegionKind::Open),
        };
        Some(self.normalize(sig, cause))
    }

    /// What a function or a closure gives when it is called, through a trait, with this tuple.
    pub(crate) fn result_of_call(
        &mut self,
        callee: Ty,
        inputs: Ty,
        cause: &Cause,
    ) -> Result<Ty, Failure> {
        let sig = self.signature_of(callee, cause).ok_or(Failure::NoImpl)?;
        holds_if(!sig.is_unsafe && sig.abi == Abi::Rust)?;
        holds_if(self.unify(Ty::new(TyKind::Tuple(sig.inputs)), inputs).is_ok())?;
        Ok(sig.output)
    }

    fn callable(
        &mut self,
        goal: TraitRef,
        kind: ClosureKind,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let callee = goal.self_ty();
        self.result_of_call(callee, goal.args.type_at(1), cause)?;
        if matches!(callee.kind(), TyKind::Closure(..)) && kind != ClosureKind::FnOnce {
            self.require(Goal::ClosureKind(callee, kind), cause);
        }
        Ok(())
    }

    fn unsize(
        &mut self,
        source: Ty,
        target: Ty,
        unsize: DefId,
        cause: &Cause,
    ) -> Result<(), Failure> {
        match (source.kind(), target.kind()) {
            _ if target.is_unknown() => Err(Failure::Ambiguous),
            (TyKind::Array(from, _), TyKind::Slice(to)) => holds_if(self.unify(from, to).is_ok()),
            (TyKind::Dyn(from, long), TyKind::Dyn(to, short)) => {
                self.note_outlives(GenericArg::Lifetime(long), short, Rule::TypeBound);
                self.unsize_object(source, from, to, short, cause)
            }
            (_, TyKind::Dyn(_, region)) => {
                let sized = TraitRef::new(self.cx.lang_item(LangItem::Sized), [source]);
                self.require(Goal::Trait(sized), cause);
                self.require_object_bounds(source, target, cause);
                self.note_outlives(source.into(), region, Rule::TypeBound);
                Ok(())
            }
            (TyKind::Adt(def, from), TyKind::Adt(to_def, to)) if def == to_def => {
                self.unsize_struct(def, from, to, unsize, cause)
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
        let is_promised =
            |def| promised.iter().filter_map(|it| it.as_trait()).any(|it| it.def == def);
        holds_if(to.0.principal.into_iter().chain(to.0.auto_traits).all(is_promised))?;

        let target = Ty::new(TyKind::Dyn(to, region));
        if from.0.principal != to.0.principal {
            if let Some(def) = to.0.principal {
                let args = self.instantiate(Binder(to.0.args), RegionKind::Placeholder);
                let args = [source.into()].into_iter().chain(self.forget_regions(args)).collect();
                self.select_supertrait(TraitRef { def, args }, cause)?;
            }
            self.require_object_bounds(source, target, cause);
            return Ok(());
        }
        let same_trait = Binder(DynTy { auto_traits: to.0.auto_traits, ..from.0 });
        let same_trait = Ty::new(TyKind::Dyn(same_trait, region));
        holds_if(self.relate(same_trait, target, Variance::Covariant).is_ok())
    }

    /// Requires of `source` all that the `dyn` type `object` promises.
    fn require_object_bounds(&mut self, source: Ty, object: Ty, cause: &Cause) {
        for predicate in crate::environment::object_bounds_for(self.cx, object, source) {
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
        unsize: DefId,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let adt = self.cx.adt_def(def);
        let tail = adt.last_field().ok_or(Failure::NoImpl)?;
        let fields = &adt.variants[0].fields;
        let mentions = |ty: Ty, index: usize| {
            let mut found = false;
            ty.walk(|part| {
                found |= matches!(part.kind(), TyKind::Param(p) if p.index as usize == index)
            });
            found
        };
        let may_change = |index: usize| {
            mentions(tail, index)
                && fields[..fields.len() - 1].iter().all(|f| !mentions(f.ty, index))
        };
        holds_if((0..from.len()).any(may_change))?;
        let changed =
            (0..from.len()).map(|index| if may_change(index) { to[index] } else { from[index] });
        holds_if(self.unify_args(changed.collect(), to).is_ok())?;
        let tails = [tail.substitute(from), tail.substitute(to)];
        self.require_predicate(TraitRef::new(unsize, tails).into(), cause);
        Ok(())
    }
}

fn is_callable(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::FnDef(..) | TyKind::FnPtr(_) | TyKind::Closure(..))
}
