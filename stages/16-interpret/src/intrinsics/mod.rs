//! The functions that the library declares with `#[intrinsic]`, done by hand.
//!
//! This file has those about types, values and control. `pointers` has those that take a raw
//! pointer, `atomics` those for threads, and `numbers` those that only compute.

mod atomics;
mod numbers;
mod pointers;

use base::bug;
use hir::intrinsic::{ControlOp, Intrinsic, TypeFact, ValueOp};
use mir::arithmetic;
use types::*;

use crate::errors::Undefined;
use crate::machine::{After, Fallible, Machine, Stop, undefined};
use crate::memory::{Kind, Word};
use crate::places::{Place, Value};
pub(crate) use atomics::Atomic;

/// One call of an intrinsic.
#[derive(Clone, Copy)]
struct Call<'a> {
    /// The first type argument, or `()` if there is none.
    ty: Ty,
    args: &'a [Value],
    destination: Place,
}

impl Machine<'_> {
    /// Does what an intrinsic does, and goes on after the call.
    pub fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        generics: GenericArgs,
        args: &[Value],
        after: After,
    ) -> Fallible {
        let destination = after.destination.expect("an intrinsic is called by a `Call`");
        let ty = generics.types().next().unwrap_or(Ty::unit());
        let call = Call { ty, args, destination };

        match intrinsic {
            // All but these write their result, and then the caller goes on.
            Intrinsic::Control(op) => return self.control_op(op, call, after),
            Intrinsic::Assembly(_) => return Err(crate::errors::Unable::Assembly.into()),
            Intrinsic::Type(fact) => self.type_fact(fact, call)?,
            Intrinsic::Value(op) => self.value_op(op, call)?,
            Intrinsic::Pointer(op) => self.pointer_op(op, call)?,
            Intrinsic::Memory(op) => self.memory_op(op, call)?,
            Intrinsic::Integer(op) => {
                self.binary(destination, op.into(), ty, [args[0], args[1]])?
            }
            Intrinsic::Bits(op) => self.bit_op(op, call)?,
            Intrinsic::Float(op) => self.float_op(op, call)?,
            Intrinsic::Atomic(op) => self.atomic_op(op, call)?,
            Intrinsic::AtomicUpdate(op) => self.atomic_update(op, call)?,
        }
        self.resume(after)
    }

    fn type_fact(&mut self, fact: TypeFact, Call { ty, args, destination }: Call) -> Fallible {
        let number = match fact {
            TypeFact::SizeOf => self.layout(ty)?.size,
            TypeFact::AlignOf => self.layout(ty)?.align,
            TypeFact::OffsetOf => {
                let index = self.read_word(args[0])?.bits as u32;
                self.layout(ty)?.field(0, index).offset
            }
            TypeFact::SizeOfVal | TypeFact::AlignOfVal => {
                let place = self.pointee(args[0], ty)?;
                let (size, align) = self.size_and_align(place)?;
                if fact == TypeFact::SizeOfVal { size } else { align }
            }
            TypeFact::NeedsDrop => self.cx.needs_drop(TypingEnv::monomorphic(), ty).into(),
            TypeFact::TypeId => reflection::type_id(ty),
            TypeFact::TypeName => {
                let name = self.reference_to_bytes(reflection::type_name(ty), destination.ty)?;
                return self.write(destination, name);
            }
        };
        self.write(destination, Value::Word(Word::number(number)))
    }

    fn value_op(&mut self, op: ValueOp, call: Call) -> Fallible {
        let Call { ty, args, destination } = call;
        let value = match op {
            ValueOp::Transmute => return self.transmute(call),
            // Nothing is written, so the destination stays uninitialised.
            ValueOp::Forget | ValueOp::Uninit => Value::ZeroSized,
            ValueOp::DiscriminantValue => {
                let place = self.pointee(args[0], ty)?;
                Value::Word(self.widened_discriminant(place)?.into())
            }
            ValueOp::VariantIndex => {
                let place = self.pointee(args[0], ty)?;
                Value::Word(Word::number(self.variant_of(place)?.into()))
            }
            ValueOp::BlackBox => args[0],
            ValueOp::SelectUnpredictable if self.is_true(args[0])? => args[1],
            ValueOp::SelectUnpredictable => args[2],
        };
        self.write(destination, value)
    }

    /// These say for themselves where the program goes on, if it does.
    fn control_op(&mut self, op: ControlOp, call: Call, after: After) -> Fallible {
        match op {
            ControlOp::Abort => Err(Stop::Abort),
            ControlOp::Assume if self.is_true(call.args[0])? => self.resume(after),
            ControlOp::Assume | ControlOp::Unreachable => undefined(self.broken_promise()?),
            ControlOp::CallerLocation => {
                let location = reflection::location(self.cx, self.blamed_call());
                let pointer = self.global(Kind::Constant(location))?;
                self.write(call.destination, Value::Word(pointer))?;
                self.resume(after)
            }
            // The library then asks the C library, which knows the interpreter's threads.
            ControlOp::ThreadWord => {
                self.write(call.destination, Value::Word(Word::ZERO))?;
                self.resume(after)
            }
            ControlOp::CatchUnwind => self.catch_unwind(call.args[0], call.args[1], after),
            ControlOp::CallOnceInPlace => bug!("it resolves to a shim or to a virtual call"),
        }
    }

    fn transmute(&mut self, Call { ty, args, destination }: Call) -> Fallible {
        if self.layout(ty)?.size != self.layout(destination.ty)?.size {
            return undefined(Undefined::TransmuteChangesSize);
        }
        self.write(destination, args[0])?;
        self.lose_padding(Place::new(destination.pointer, ty))?;
        self.check_deeply(destination)
    }

    /// The discriminant as an `i128`. That of a type which is no enum is 0.
    fn widened_discriminant(&mut self, place: Place) -> Fallible<u128> {
        let TyKind::Adt(def, _) = place.ty.kind() else { return Ok(0) };
        let from = Ty::int(self.cx.adt_def(def).discriminant_ty());
        Ok(arithmetic::cast(from, Ty::int(IntTy::I128), self.discriminant_of(place)?))
    }

    fn is_true(&mut self, test: Value) -> Fallible<bool> {
        Ok(self.read_word(test)?.bits == 1)
    }

    /// The first `N` arguments, each of which is a number or a thin pointer. A missing one is 0.
    fn words<const N: usize>(&mut self, call: Call) -> Fallible<[Word; N]> {
        let mut words = [Word::ZERO; N];
        for (word, &arg) in words.iter_mut().zip(call.args) {
            *word = self.read_word(arg)?;
        }
        Ok(words)
    }

    fn pointee(&mut self, pointer: Value, ty: Ty) -> Fallible<Place> {
        let (pointer, metadata) = self.pointer_parts(pointer)?;
        Ok(Place { metadata, ..Place::new(pointer, ty) })
    }
}
