//! `as`, the coercions between pointers, and `transmute`.

use base::bug;
use inkwell::values::InstructionOpcode as Opcode;
use mir::CastKind;
use types::layout::Shape;
use types::{PointerCoercion, Ty};

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Type, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn cast(&self, kind: CastKind, from: Typed<'ll>, to: Ty) -> Typed<'ll> {
        use PointerCoercion::*;
        match kind {
            CastKind::Coercion(Unsize) => self.unsize(from, to),
            CastKind::Coercion(ReifyFnPointer | ClosureFnPointer) => {
                let function = self.unit.function_pointers[&from.ty];
                Typed::of_scalar(to, self.shared.function_address(function))
            }
            // LLVM has one type for all pointers. At most, the metadata is left behind.
            CastKind::Coercion(UnsafeFnPointer | MutToConstPointer) | CastKind::PtrToPtr => {
                let kept = self.unit.layout(to).scalars().len();
                Typed { ty: to, form: Form::of(&from.scalars()[..kept]) }
            }
            CastKind::IntToInt
            | CastKind::IntToFloat
            | CastKind::FloatToInt
            | CastKind::FloatToFloat
            | CastKind::PtrToInt
            | CastKind::IntToPtr => Typed::of_scalar(to, self.convert(kind, from, to)),
        }
    }

    fn convert(&self, kind: CastKind, from: Typed<'ll>, to: Ty) -> Value<'ll> {
        let llvm = self.llvm;
        let value = from.first();
        let target = self.scalar_type(to);
        let size = |ty| self.unit.layout(ty).size;
        match kind {
            CastKind::IntToInt => llvm.resize(value, target, from.ty.is_signed()),
            CastKind::IntToFloat if from.ty.is_signed() => llvm.cast(Opcode::SIToFP, value, target),
            CastKind::IntToFloat => llvm.cast(Opcode::UIToFP, value, target),
            CastKind::FloatToFloat if size(from.ty) < size(to) => {
                llvm.cast(Opcode::FPExt, value, target)
            }
            CastKind::FloatToFloat if size(from.ty) > size(to) => {
                llvm.cast(Opcode::FPTrunc, value, target)
            }
            CastKind::FloatToFloat => value,
            // The plain `fptosi` means nothing for a float that is out of range. Rust saturates.
            CastKind::FloatToInt => {
                let name = if to.is_signed() { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
                let result = llvm.intrinsic(name, &[target, value.get_type()], &[value]);
                result.expect("a conversion gives a value")
            }
            CastKind::PtrToInt => llvm.reinterpret(value, target),
            CastKind::IntToPtr => {
                llvm.reinterpret(llvm.resize(value, llvm.usize_type(), from.ty.is_signed()), target)
            }
            CastKind::PtrToPtr | CastKind::Coercion(_) => bug!("{kind:?} changes no number"),
        }
    }

    /// The same bytes, read as another type of the same size.
    pub(super) fn transmute(&self, from: Typed<'ll>, to: Ty) -> Typed<'ll> {
        match (from.form, self.unit.layout(to).shape) {
            (Form::Scalar(value), Shape::Scalar(_)) => {
                Typed::of_scalar(to, self.llvm.reinterpret(value, self.scalar_type(to)))
            }
            (Form::Memory(address), _) => Address { ty: to, ..address }.into(),
            _ => Address { ty: to, ..self.spill(from) }.into(),
        }
    }

    pub(super) fn scalar_type(&self, ty: Ty) -> Type<'ll> {
        let Shape::Scalar(scalar) = self.unit.layout(ty).shape else {
            bug!("`{ty}` should be a scalar")
        };
        self.shared.register_type(scalar)
    }
}
