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
    let (def, sig) = signature(cx, shim);
    let body = Body::new(def, BodyKind::Shim, HirId::of_owner(def).into(), &sig.inputs, sig.output);
    let mut writer = Writer::new(cx, env, body);
    writer.block(false, vec![], TerminatorKind::Unreachable);
    let target = writer.block(false, vec![], TerminatorKind::Return);
    let target = writer.shim(shim, Next { target, unwind: UnwindAction::Continue });
    writer.body.blocks[START_BLOCK].terminator.kind = TerminatorKind::Goto { target };
    writer.body.sort_blocks();
    if cfg!(debug_assertions) {
        validate(cx, env, &writer.body, "it was written as a shim");
    }
    Arc::new(writer.body)
}

/// The definition that a shim stands for, and what it takes and returns.
fn signature(cx: &Cx, shim: Shim) -> (DefId, FnSig) {
    let sig_of = |ty| cx.callable_sig(TypingEnv::monomorphic(), ty).expect("it can be called");
    let item = |def, args| sig_of(Ty::new(TyKind::FnDef(def, args)));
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
        Shim::ClosureAsFunction(ty) => (call_method(cx, ClosureKind::FnOnce), sig_of(ty)),
        Shim::MethodInPlace(def, args) => {
            let FnSig { inputs, output, .. } = item(def, args);
            let receiver = inputs[0].raw_pointer(Mutability::Mut);
            (def, FnSig::new([receiver].into_iter().chain(inputs.iter().skip(1)), output))
        }
    }
}

fn call_method(cx: &Cx, kind: ClosureKind) -> DefId {
    cx.lang_member(kind.lang_item(), ["call", "call_mut", "call_once"][kind as usize])
}

impl Writer<'_> {
    fn shim(&mut self, shim: Shim, next: Next) -> BasicBlock {
        let places: Vec<Place> = self.body.args().map(Place::from).collect();
        let mut args: Vec<Operand> = places.iter().copied().map(Operand::Move).collect();
        let result = RETURN_PLACE.into();
        match shim {
            Shim::DropGlue(_) => self.drop_glue(places[0].deref(), next),
            Shim::Clone(ty) => self.clone_fields(places[0].deref(), ty, next),
            Shim::Constructor(def, generic_args) => {
                let adt = self.cx.adt_def(self.cx.owner_of(def));
                let kind = AggregateKind::Adt(adt.def, generic_args, adt.variant_index(def) as u32);
                self.assign(result, Rvalue::Aggregate(kind, args), next.target)
            }
            Shim::Reify(def, generic_args) => {
                self.call(result, Operand::function(def, generic_args), args, next)
            }
            Shim::MethodInPlace(def, generic_args) => {
                args[0] = Operand::Move(places[0].deref());
                self.call(result, Operand::function(def, generic_args), args, next)
            }
            Shim::CallFunction(_, kind) => {
                let callee =
                    if kind == ClosureKind::FnOnce { places[0] } else { places[0].deref() };
                let args = self.fields(places[1], None).into_iter().map(Operand::Move).collect();
                self.call(result, Operand::Copy(callee), args, next)
            }
            Shim::CallClosureOnce(_) => self.call_closure_once(places[0], places[1], next),
            Shim::ClosureAsFunction(ty) => {
                let tuple = self.temporary(Ty::tuple(places.iter().map(|&place| self.ty(place))));
                let callee = self.trait_call(ClosureKind::FnOnce, ty, self.ty(tuple));
                let call = self.call(
                    result,
                    callee,
                    vec![Operand::zero_sized(ty), Operand::Move(tuple)],
                    next,
                );
                self.assign(tuple, Rvalue::Aggregate(AggregateKind::Tuple, args), call)
            }
        }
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
        let (target, unwind) = (Some(next.target), next.unwind);
        self.block(
            false,
            vec![],
            TerminatorKind::Call { callee, args, destination, target, unwind },
        )
    }

    fn trait_call(&self, kind: ClosureKind, callee: Ty, tuple: Ty) -> Operand {
        let method = call_method(self.cx, kind);
        Operand::function(
            method,
            self.cx.with_erased_lifetimes(method, GenericArgs::of_types([callee, tuple])),
        )
    }

    fn call_closure_once(&mut self, closure: Place, tuple: Place, next: Next) -> BasicBlock {
        let ty = self.ty(closure);
        let (reference, unwinding) =
            (self.temporary(ty.reference(Mutability::Mut)), self.while_unwinding(next));
        let unwind = UnwindAction::Cleanup(self.drop(closure, unwinding));
        let next = Next { target: self.drop(closure, next), unwind };
        let callee = self.trait_call(ClosureKind::FnMut, ty, self.ty(tuple));
        let call = self.call(
            RETURN_PLACE.into(),
            callee,
            vec![Operand::Move(reference), Operand::Move(tuple)],
            next,
        );
        self.assign(reference, Rvalue::Ref(BorrowKind::Mut { two_phase: false }, closure), call)
    }

    /// Clones one field after another. If one of them panics, those before it are dropped.
    fn clone_fields(&mut self, source: Place, ty: Ty, next: Next) -> BasicBlock {
        let kind = match ty.kind() {
            TyKind::Tuple(_) => AggregateKind::Tuple,
            TyKind::Closure(def, args) => AggregateKind::Closure(def, args),
            _ => {
                return self.assign(
                    RETURN_PLACE.into(),
                    Rvalue::Use(Operand::Copy(source)),
                    next.target,
                );
            }
        };
        let (mut unwinding, mut steps) = (self.while_unwinding(next), Vec::new());
        for field in self.fields(source, None) {
            let copy = self.temporary(self.ty(field));
            steps.push((field, copy, UnwindAction::Cleanup(unwinding.target)));
            unwinding.target = self.drop(copy, unwinding);
        }
        let copies = steps.iter().map(|step| Operand::Move(step.1)).collect();
        let mut target =
            self.assign(RETURN_PLACE.into(), Rvalue::Aggregate(kind, copies), next.target);
        let clone = self.cx.lang_member(LangItem::Clone, "clone");
        for (field, copy, unwind) in steps.into_iter().rev() {
            let args =
                self.cx.with_erased_lifetimes(clone, GenericArgs::of_types([self.ty(field)]));
            let reference = self.temporary(self.ty(field).reference(Mutability::Not));
            let next = Next { target, unwind };
            let call = self.call(
                copy,
                Operand::function(clone, args),
                vec![Operand::Move(reference)],
                next,
            );
            target = self.assign(reference, Rvalue::Ref(BorrowKind::Shared, field), call);
        }
        target
    }
}
