//! The built-in impls of the six traits behind a call.
//!
//! | | `Fn`, `FnMut`, `FnOnce` | `AsyncFn`, `AsyncFnMut`, `AsyncFnOnce` |
//! |---|---|---|
//! | A function | all three | all three, if it returns a future |
//! | A closure | as its kind allows | the same, if it returns a future |
//! | An `async` closure | `FnOnce`; the others only if it lends nothing to its future | as its kind allows |
//!
//! What `Fn::call` returns cannot borrow from `&self`, since `Output` has no lifetime to say so.
//! That is why there is a second family, whose `CallRefFuture<'_>` has one.

use base::DefId;
use hir::{HirLookups, LangItem};
use types::*;

use crate::builtin_impls::holds_if;
use crate::{Cause, Failure, Goal, InferCx, RegionKind};

pub(crate) fn is_callable(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::FnDef(..) | TyKind::FnPtr(_) | TyKind::Closure(..))
}

impl InferCx<'_> {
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

    /// Decides a goal about one of the six traits, by the table above.
    pub(crate) fn callable(
        &mut self,
        goal: TraitRef,
        call: CallTrait,
        cause: &Cause,
    ) -> Result<(), Failure> {
        let callee = goal.self_ty();
        let is_by_reference = call.kind != ClosureKind::FnOnce;
        let async_closure = AsyncClosure::of(callee);
        if let Some(closure) = async_closure
            && is_by_reference
            && !call.is_async
        {
            closure.holding().ok_or(Failure::Ambiguous)?;
            holds_if(!closure.lends())?;
        }

        let result = self.result_of_call(callee, goal.args.type_at(1), cause)?;
        if call.is_async && async_closure.is_none() {
            let is_future = TraitRef::new(self.cx.lang_item(LangItem::Future), [result]);
            self.require(Goal::Trait(is_future), cause);
        }
        if matches!(callee.kind(), TyKind::Closure(..)) && is_by_reference {
            self.require(Goal::ClosureKind(callee, call.kind), cause);
        }
        Ok(())
    }

    /// An associated type of one of the six traits, in a built-in impl.
    pub(crate) fn project_call(
        &mut self,
        assoc: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Ty, Failure> {
        let callee = args.type_at(0);
        let result = self.result_of_call(callee, args.type_at(1), cause)?;

        if assoc == self.cx.lang_member(LangItem::AsyncFnOnce, "Output") {
            let output = self.cx.lang_member(LangItem::Future, "Output");
            let awaited = Ty::new(TyKind::Projection(output, GenericArgs::of_types([result])));
            return Ok(self.normalize(awaited, cause));
        }

        // Only `CallRefFuture<'loan>` has an argument of its own. Any other is the plain result.
        if let Some(closure) = AsyncClosure::of(callee)
            && let Some(&GenericArg::Lifetime(loan)) = args.get(2)
        {
            let held = closure.held_for(loan).ok_or(Failure::Ambiguous)?;
            return Ok(AsyncClosure::future_holding(result, held));
        }
        Ok(result)
    }

    /// What a function or a closure gives when it is called, through a trait, with this tuple.
    fn result_of_call(&mut self, callee: Ty, inputs: Ty, cause: &Cause) -> Result<Ty, Failure> {
        let sig = self.signature_of(callee, cause).ok_or(Failure::NoImpl)?;
        holds_if(!sig.is_unsafe && sig.abi == Abi::Rust)?;

        // The parameters are the header of the impl that the compiler supplies.
        let older_notes = self.regions.notes.len();
        holds_if(self.unify(Ty::new(TyKind::Tuple(sig.inputs)), inputs).is_ok())?;
        self.put_down_to_header(older_notes);
        Ok(sig.output)
    }
}
