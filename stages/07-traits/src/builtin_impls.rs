//! The impls that no library could write, because they cover types without number or without a
//! name: every tuple is `Clone`, every closure is `FnOnce`, every array unsizes to a slice.

use hir::{HirLookups, HirQueries, LangItem};
use types::*;

use crate::callables::is_callable;
use crate::{Cause, Failure, InferCx, RegionKind};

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
            Some(LangItem::Future) if matches!(ty.kind(), TyKind::Coroutine(..)) => Ok(()),
            Some(item)
                if is_callable(ty)
                    && let Some(call) = CallTrait::marked(item) =>
            {
                self.callable(goal, call, cause)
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
            | RawPtr(..) | Adt(..) | Coroutine(..) | Dyn(..) | Projection(..) | Opaque(..)
            | Param(_) | Error => Builtin::AskImpls,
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
            TyKind::Coroutine(_, args) => self.parts_of_future(goal, args)?,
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

    /// A future is made of its captures, and of whatever its body holds across an `.await`.
    fn parts_of_future(&mut self, goal: TraitRef, args: GenericArgs) -> Result<Vec<Ty>, Failure> {
        // It may point into itself, and write through that pointer.
        let lang_item = self.cx.lang_items().item_of(goal.def);
        holds_if(!matches!(lang_item, Some(LangItem::Unpin | LangItem::Freeze)))?;
        if self.waits_for_own_future(goal) {
            return Err(Failure::Ambiguous);
        }

        let body = goal.self_ty().coroutine_body().expect("it is a coroutine");
        let mut parts = vec![CoroutineArgs(args).captures_tuple()];
        for held in self.cx.held_across_awaits(body).iter() {
            // A lifetime inside the body could be any, so the trait must hold for every one.
            let ty = held.ty.fill_erased_regions(|_| self.new_region(RegionKind::Placeholder));
            parts.push(ty.substitute(args));
        }
        Ok(parts)
    }

    /// Whether this goal needs the MIR of the very body that is being inferred.
    pub(crate) fn waits_for_own_future(&self, goal: TraitRef) -> bool {
        self.is_own_future(goal.self_ty()) && self.cx.is_auto_trait(goal.def)
    }

    pub(crate) fn is_own_future(&self, ty: Ty) -> bool {
        matches!(ty.kind(), TyKind::Coroutine(def, _) if self.own_futures.contains(&def))
    }
}
