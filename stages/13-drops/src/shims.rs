//! The bodies of the functions that the compiler writes itself. [`Shim`] says what each is for.

use std::sync::Arc;

use base::{DefId, HirId};
use hir::{HirLookups, LangItem};
use mir::*;
use query::Cx;
use types::*;

use crate::writer::{Next, Writer};

pub(crate) fn shim_mir(cx: &Cx, shim: Shim) -> Arc<Body> {
    let env = TypingEnv::monomorphic();
    if let Shim::DropGlue(ty) = shim
        && let Some(glue) = drop_glue_of_future(cx, ty)
    {
        return Arc::new(glue);
    }
    let (def, sig) = signature(cx, shim);
    let body = Body::new(def, BodyKind::Shim, HirId::of_owner(def).into(), &sig.inputs, sig.output);
    let mut writer = Writer::new(cx, env, body);

    // Blocks are written backwards, but the first must be the start. So it is kept for later.
    let start = writer.block(false, vec![], TerminatorKind::Unreachable);
    let end = writer.block(false, vec![], TerminatorKind::Return);
    let target = writer.shim(shim, Next { target: end, unwind: UnwindAction::Continue });
    writer.body.blocks[start].terminator.kind = TerminatorKind::Goto { target };
    Arc::new(writer.finish("it was written as a shim"))
}

/// What a future has to drop depends on where it has stopped, so its glue is a part of its body.
fn drop_glue_of_future(cx: &Cx, ty: Ty) -> Option<Body> {
    let TyKind::Coroutine(_, args) = ty.kind() else { return None };
    let machine = cx.state_machine(ty.coroutine_body()?)?;
    Some(machine.drop.instantiated(cx, TypingEnv::monomorphic(), args))
}

/// The definition that a shim stands for, and what it takes and returns.
fn signature(cx: &Cx, shim: Shim) -> (DefId, FnSig) {
    let sig_of = |ty| cx.callable_sig(TypingEnv::monomorphic(), ty).expect("it can be called");
    let item = |def, args| sig_of(Ty::new(TyKind::FnDef(def, args)));
    // The method of an `Fn` trait takes the callee, and its arguments as one tuple.
    let through_trait = |ty, kind: ClosureKind| {
        let FnSig { inputs, output, .. } = sig_of(ty);
        (call_method(cx, kind), FnSig::new([kind.receiver(ty), Ty::tuple(inputs)], output))
    };

    match shim {
        Shim::DropGlue(ty) => (
            cx.lang_item(LangItem::DropInPlace),
            FnSig::new([ty.raw_pointer(Mutability::Mut)], Ty::unit()),
        ),
        Shim::Clone(ty) => (
            cx.lang_member(LangItem::Clone, "clone"),
            FnSig::new([ty.reference(Mutability::Not)], ty),
        ),
        Shim::Constructor(def, args) | Shim::Reify(def, args) => (def, item(def, args)),
        Shim::CallFunction(ty, kind) => through_trait(ty, kind),
        Shim::CallClosureOnce(ty) => through_trait(ty, ClosureKind::FnOnce),
        Shim::StartFuture(ty, kind) => {
            let (method, mut sig) = through_trait(ty, kind);
            if kind != ClosureKind::FnOnce {
                let held =
                    AsyncClosure::of(ty).and_then(|closure| closure.held_for(Region::Erased));
                sig.output =
                    AsyncClosure::future_holding(sig.output, held.expect("it is inferred"));
            }
            (method, sig)
        }
        Shim::ClosureAsFunction(ty) => (call_method(cx, ClosureKind::FnOnce), sig_of(ty)),
        Shim::MethodInPlace(def, args) => {
            let FnSig { inputs, output, .. } = item(def, args);
            let receiver = inputs[0].raw_pointer(Mutability::Mut);
            (def, FnSig::new([receiver].into_iter().chain(inputs.iter().skip(1)), output))
        }
    }
}

fn call_method(cx: &Cx, kind: ClosureKind) -> DefId {
    CallTrait { kind, is_async: false }.method(cx)
}

impl Writer<'_> {
    fn shim(&mut self, shim: Shim, next: Next) -> BasicBlock {
        let mut args: Vec<Place> = self.body.args().map(Place::from).collect();
        match shim {
            Shim::DropGlue(_) => self.drop_glue(args[0].deref(), next),
            Shim::Clone(_) => self.clone_value(args[0].deref(), next),
            Shim::Constructor(variant, generic_args) => {
                self.construct(variant, generic_args, args, next)
            }
            Shim::Reify(def, generic_args) => {
                self.tail_call(Operand::function(def, generic_args), args, next)
            }
            Shim::MethodInPlace(def, generic_args) => {
                args[0] = args[0].deref();
                self.tail_call(Operand::function(def, generic_args), args, next)
            }
            Shim::CallFunction(_, kind) => {
                let callee = if kind == ClosureKind::FnOnce { args[0] } else { args[0].deref() };
                self.tail_call(Operand::Copy(callee), self.fields(args[1], None), next)
            }
            Shim::CallClosureOnce(_) => self.call_closure_once(args[0], args[1], next),
            Shim::StartFuture(..) => self.start_future(args[0], args[1], next),
            Shim::ClosureAsFunction(closure) => self.call_with_tuple(closure, args, next),
        }
    }

    fn construct(
        &mut self,
        variant: DefId,
        args: GenericArgs,
        fields: Vec<Place>,
        next: Next,
    ) -> BasicBlock {
        let adt = self.cx.adt_def(self.cx.owner_of(variant));
        let kind = AggregateKind::Adt(adt.def, args, adt.variant_index(variant) as u32);
        self.assign(RETURN_PLACE.into(), Rvalue::Aggregate(kind, moved(fields)), next.target)
    }

    /// Packs the arguments for a closure. It captures nothing, so it can be made on the spot.
    fn call_with_tuple(&mut self, closure: Ty, args: Vec<Place>, next: Next) -> BasicBlock {
        let tuple = self.temporary(Ty::tuple(args.iter().map(|&arg| self.ty(arg))));
        let callee = self.trait_call(ClosureKind::FnOnce, closure, self.ty(tuple));
        let operands = vec![Operand::zero_sized(closure), Operand::Move(tuple)];
        let call = self.call(RETURN_PLACE.into(), callee, operands, next);
        self.assign(tuple, Rvalue::Aggregate(AggregateKind::Tuple, moved(args)), call)
    }

    /// A call whose result is the shim's own.
    fn tail_call(&mut self, callee: Operand, args: Vec<Place>, next: Next) -> BasicBlock {
        self.call(RETURN_PLACE.into(), callee, moved(args), next)
    }

    fn assign(&mut self, place: Place, value: Rvalue, target: BasicBlock) -> BasicBlock {
        self.block(false, vec![(place, value)], TerminatorKind::Goto { target })
    }

    fn call(
        &mut self,
        destination: Place,
        callee: Operand,
        args: Vec<Operand>,
        next: Next,
    ) -> BasicBlock {
        let Next { target, unwind } = next;
        let call = TerminatorKind::Call { callee, args, destination, target: Some(target), unwind };
        self.block(false, vec![], call)
    }

    fn trait_call(&self, kind: ClosureKind, callee: Ty, tuple: Ty) -> Operand {
        let method = call_method(self.cx, kind);
        let args = self.cx.with_erased_lifetimes(method, GenericArgs::of_types([callee, tuple]));
        Operand::function(method, args)
    }

    /// Calls a closure by reference, and then drops it, whether it has returned or panicked.
    fn call_closure_once(&mut self, closure: Place, tuple: Place, next: Next) -> BasicBlock {
        let ty = self.ty(closure);
        let reference = self.temporary(ty.reference(Mutability::Mut));

        let unwinding = self.while_unwinding(next);
        let unwind = UnwindAction::Cleanup(self.drop(closure, unwinding));
        let after_call = Next { target: self.drop(closure, next), unwind };

        let callee = self.trait_call(ClosureKind::FnMut, ty, self.ty(tuple));
        let call = self.tail_call(callee, vec![reference, tuple], after_call);
        self.assign(reference, Rvalue::Ref(BorrowKind::Mut { two_phase: false }, closure), call)
    }

    /// Puts the arguments and the closure in a future, which takes `receiver` as it needs it.
    fn start_future(&mut self, receiver: Place, tuple: Place, next: Next) -> BasicBlock {
        let TyKind::Coroutine(def, args) = self.body.return_ty().kind() else {
            base::bug!("an `async` closure should return a future")
        };
        let held = self.temporary(CoroutineArgs(args).captures()[1]);
        let closure = if self.ty(held) == self.ty(receiver) {
            Rvalue::Use(Operand::Move(receiver))
        } else if self.ty(held).pointee().is_some() {
            Rvalue::Ref(BorrowKind::Shared, receiver.deref())
        } else {
            Rvalue::Use(Operand::Copy(receiver.deref()))
        };

        let mut fields = moved(vec![tuple, held]);
        fields.push(Operand::scalar(CoroutineArgs(args).state_ty(), coroutine::UNRESUMED.into()));
        let future = Rvalue::Aggregate(AggregateKind::Coroutine(def, args), fields);
        let steps = vec![(held, closure), (RETURN_PLACE.into(), future)];
        self.block(false, steps, TerminatorKind::Goto { target: next.target })
    }

    fn clone_value(&mut self, source: Place, next: Next) -> BasicBlock {
        let ty = self.ty(source).kind();
        if let TyKind::Tuple(_) = ty {
            self.clone_fields(source, AggregateKind::Tuple, next)
        } else if let TyKind::Closure(def, args) = ty {
            self.clone_fields(source, AggregateKind::Closure(def, args), next)
        } else {
            // The other types that get their `Clone` from the compiler are `Copy`.
            self.assign(RETURN_PLACE.into(), Rvalue::Use(Operand::Copy(source)), next.target)
        }
    }

    /// Clones one field after another. If one of them panics, those before it are dropped.
    fn clone_fields(&mut self, source: Place, kind: AggregateKind, next: Next) -> BasicBlock {
        // Forwards, since each field's cleanup leads on to that of the one before it.
        let mut unwinding = self.while_unwinding(next);
        let mut fields = Vec::new();
        for field in self.fields(source, None) {
            let copy = self.temporary(self.ty(field));
            fields.push((field, copy, UnwindAction::Cleanup(unwinding.target)));
            unwinding.target = self.drop(copy, unwinding);
        }

        let copies = fields.iter().map(|&(_, copy, _)| Operand::Move(copy)).collect();
        let mut target =
            self.assign(RETURN_PLACE.into(), Rvalue::Aggregate(kind, copies), next.target);
        for (field, copy, unwind) in fields.into_iter().rev() {
            target = self.call_clone(field, copy, Next { target, unwind });
        }
        target
    }

    fn call_clone(&mut self, source: Place, copy: Place, next: Next) -> BasicBlock {
        let ty = self.ty(source);
        let clone = self.cx.lang_member(LangItem::Clone, "clone");
        let args = self.cx.with_erased_lifetimes(clone, GenericArgs::of_types([ty]));
        let reference = self.temporary(ty.reference(Mutability::Not));
        let call = self.call(copy, Operand::function(clone, args), moved(vec![reference]), next);
        self.assign(reference, Rvalue::Ref(BorrowKind::Shared, source), call)
    }
}

fn moved(places: Vec<Place>) -> Vec<Operand> {
    places.into_iter().map(Operand::Move).collect()
}
