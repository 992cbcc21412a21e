//! `as`, the coercions between pointers, and `transmute`.

use base::bug;
use mir::CastKind;
use types::layout::Shape;
use types::{PointerCoercion, Ty};

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Conversion, Sign, Type, Value};

impl FunctionEmitter<'_> {
    pub(super) fn cast(&self, kind: CastKind, from: Typed, to: Ty) -> Typed {
        use PointerCoercion::*;
        match kind {
            CastKind::Coercion(Unsize) => self.unsize(from, to),
            CastKind::Coercion(ReifyFnPointer | ClosureFnPointer) => {
                let function = self.unit.function_pointers[&from.ty];
                Typed::of_scalar(to, self.shared.function_address(function))
            }
            // There is one type for all pointers. At most, the metadata is left behind.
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

    fn convert(&self, kind: CastKind, from: Typed, to: Ty) -> Value {
        let builder = self.builder;
        let value = from.first();
        let target = self.scalar_type(to);
        let sign = Sign::of(from.ty);
        match kind {
            CastKind::IntToInt => builder.resize(value, target, sign),
            CastKind::IntToFloat => builder.convert(Conversion::IntToFloat(sign), value, target),
            CastKind::FloatToInt => {
                builder.convert(Conversion::FloatToInt(Sign::of(to)), value, target)
            }
            CastKind::FloatToFloat if value.ty == target => value,
            CastKind::FloatToFloat => builder.convert(Conversion::FloatToFloat, value, target),
            CastKind::PtrToInt => builder.reinterpret(value, target),
            CastKind::IntToPtr => {
                builder.reinterpret(builder.resize(value, Type::USIZE, sign), target)
            }
            CastKind::PtrToPtr | CastKind::Coercion(_) => bug!("{kind:?} changes no number"),
        }
    }

    /// The same bytes, read as another type of the same size.
    pub(super) fn transmute(&self, from: Typed, to: Ty) -> Typed {
        match (from.form, self.unit.layout(to).shape) {
            (Form::Scalar(value), Shape::Scalar(_)) => {
                Typed::of_scalar(to, self.builder.reinterpret(value, self.scalar_type(to)))
            }
            (Form::Memory(address), _) => Address { ty: to, ..address }.into(),
            _ => Address { ty: to, ..self.spill(from) }.into(),
        }
    }

    pub(super) fn scalar_type(&self, ty: Ty) -> Type {
        let Shape::Scalar(scalar) = self.unit.layout(ty).shape else {
            bug!("`{ty}` should be a scalar")
        };
        Type::in_register(scalar)
    }
}
