//! The impls that no library could write, because they cover types without number or without a
//! name: every tuple is `Clone`, every closure is `FnOnce`, every array unsizes to a slice.

use hir::{HirLookups, HirQueries, LangItem};
use types::*;

use crate::{Cause, Failure, Goal, InferCx, RegionKind};

pub(crate) enum Builtin {
    Decided(Result<(), Failure>),
    /// No rule speaks of this goal.
    AskImpls,
}

pub(crate) fn holds_if(condition: bool) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::NoImpl) }
}

impl InferCx<'_> {
    /// Decides a goal by a rule of the language, if there is one. Its conditions are required.
    pub(crate) fn builtin_impl(&mut self, goal: TraitRef, cause: &Cause) -> Builtin {
        let ty = goal.self_ty();
        let lang_item = self.cx.lang_items().item_of(goal.def);
        Builtin::Decided(match lang_item {
            Some(LangItem::Sized) => self.sized(goal, cause),
            Some(LangItem::Copy | LangItem::Clone) => return self.copy_or_clone(goal, cause),
            Some(LangItem::Tuple) => holds_if(matches!(ty.kind(), TyKind::Tuple(_))),
            Some(LangItem::FnPtr) => holds_if(matches!(ty.kind(), TyKind::FnPtr(_))),
            Some(LangItem::Unsize) => self.unsize(ty, goal.args.type_at(1), cause),
            Some(item @ (LangItem::Fn | LangItem::FnMut | LangItem::FnOnce)) if is_callable(ty) => {
                let kind = ClosureKind::ALL.into_iter().find(|kind| kind.lang_item() == item);
                self.callable(goal, kind.expect("one of the three"), cause)
            }
            _ if self.is_auto_without_impl(goal) => self.require_of_parts(goal, cause),
            _ => return Builtin::AskImpls,
        })
    }

    /// A struct or a tuple is `Sized` if its last field is. An abstract type needs a bound that
    /// says so, and those have been tried.
    fn sized(&mut self, goal: TraitRef, cause: &Cause) -> Result<(), Failure> {
        let ty = goal.self_ty();
        holds_if(!ty.is_never_sized() && !ty.is_abstract())?;
        if let Some(field) = self.cx.last_field(ty) {
            self.require_predicate(TraitRef::new(goal.def, [field]).into(), cause);
        }
        Ok(())
    }

    fn copy_or_clone(&mut self, goal: TraitRef, cause: &Cause) -> Builtin {
        use TyKind::*;
        match goal.self_ty().kind() {
            // A variable that gets this far is one for a number.
            FnDef(..) | FnPtr(_) | Infer(_) => Builtin::Decided(Ok(())),
            Tuple(_) | Closure(..) => Builtin::Decided(self.require_of_parts(goal, cause)),
            Bool | Char | Int(_) | Float(_) | Str | Never | Array(..) | Slice(_) | Ref(..)
            | RawPtr(..) | Adt(..) | Dyn(..) | Projection(..) | Opaque(..) | Param(_) | Error => {
                Builtin::AskImpls
            }
        }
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
            // Nobody knows what these are made of.
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Dyn(..) => {
                return Err(Failure::NoImpl);
            }
            TyKind::Tuple(elements) => elements.to_vec(),
            TyKind::Closure(_, args) => vec![ClosureArgs(args).captures_tuple()],
            TyKind::Array(part, _) | TyKind::Slice(part) => vec![part],
            TyKind::Ref(_, _, part) | TyKind::RawPtr(_, part) => vec![part],
            TyKind::Opaque(def, args) => vec![self.type_for_auto_traits(def, args, cause)?],
            // It has no field, and is there to be treated as if it had one.
            TyKind::Adt(def, args) if self.cx.is_lang_item(def, LangItem::PhantomData) => {
                vec![args.type_at(0)]
            }
            TyKind::Adt(def, args) => {
                let adt = self.cx.adt_def(def);
                let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
                fields.map(|field| field.ty.substitute(args)).collect()
            }
            TyKind::Bool
            | TyKind::Char
            | TyKind::Int(_)
            | TyKind::Float(_)
            | TyKind::Str
            | TyKind::Never
            | TyKind::FnDef(..)
            | TyKind::FnPtr(_)
            | TyKind::Infer(_)
            | TyKind::Error => vec![],
        };

        for part in parts {
            self.require_predicate(TraitRef::new(goal.def, [part]).into(), cause);
        }
        Ok(())
    }

    /// The normalized signature of a function item, a function pointer or a closure.
    pub fn signature_of(&mut self, callee: Ty, cause: &Cause) -> Option<FnSig> {
        let sig = if let TyKind::FnDef(def, args) = callee.kind()
            && !self.tracks_regions()
        {
            // Its lifetimes would be bound only to be erased again.
            self.cx.fn_sig(def).substitute(args)
        } else {
            self.instantiate(self.cx.bound_sig(callee)?, RegionKind::Open)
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

        // The parameters are the header of the impl that the compiler supplies.
        let older_notes = self.regions.notes.len();
        holds_if(self.unify(Ty::new(TyKind::Tuple(sig.inputs)), inputs).is_ok())?;
        self.put_down_to_header(older_notes);
        Ok(sig.output)
    }

    /// A function has all three `Fn` traits. A closure has `FnOnce`, and the others if its body allows.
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
}

fn is_callable(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::FnDef(..) | TyKind::FnPtr(_) | TyKind::Closure(..))
}
