//! Follows a place from its local, one projection at a time.
//!
//! ```text
//! (*p).items[i]      =>      items = p + 16
//!                            item  = items + 4 * i
//! ```
//!
//! Only a dereference reads memory. Every other step adds to an address, or picks one register
//! of a pair.

use base::bug;
use mir::{Place, PlaceTy, Projection};
use types::{Ty, TyKind};

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Binary, Type, Value};

impl FunctionEmitter<'_> {
    /// What a place holds. If that is in memory, it is not loaded.
    pub(super) fn place(&self, place: Place) -> Typed {
        let mut value = self.locals[place.local].expect("a register is set before it is used");
        let mut ty = PlaceTy::from(value.ty);
        for step in place.projection {
            let variant = ty.variant.unwrap_or(0);
            ty = ty.project(step);
            value = self.project(value, variant, step, ty.ty);
        }
        value
    }

    /// Takes one step from `base`, which is known to be `variant`, to a place of type `ty`.
    fn project(&self, base: Typed, variant: u32, step: Projection, ty: Ty) -> Typed {
        match step {
            // The variants lie over each other. Only the field that follows has an offset.
            Projection::Downcast(..) => base,
            Projection::Field(index, _) => self.field(base, variant, index),
            Projection::Deref => {
                let pointer = self.load(base);
                self.address(ty, pointer.first(), pointer.metadata()).into()
            }
            Projection::Index(index) => {
                self.element(base, self.load(self.place(index.into())).first()).into()
            }
            Projection::ConstantIndex { offset, from_end: false, .. } => {
                self.element(base, Value::usize(offset)).into()
            }
            Projection::ConstantIndex { offset, from_end: true, .. } => {
                self.element(base, self.length_less(base, offset)).into()
            }
            Projection::Subslice { from, to } => {
                let is_slice = matches!(ty.kind(), TyKind::Slice(_));
                let metadata = is_slice.then(|| self.length_less(base, from + to));
                let first = self.element(base, Value::usize(from));
                Address { ty, metadata, ..first }.into()
            }
        }
    }

    pub(super) fn place_address(&self, place: Place) -> Address {
        in_memory(self.place(place))
    }

    /// Gives a place its value: by a store, or by remembering which registers hold it.
    pub(super) fn assign(&mut self, place: Place, value: Typed) {
        if self.locals[place.local].is_some() {
            self.store(value, self.place_address(place));
            return;
        }

        // It has no home yet, so it lives in registers, and this is its one assignment.
        let value = self.load(value);
        let name = self.name_of(place.local);
        match value.form {
            Form::Scalar(only) => self.builder.name(only, &name),
            Form::Pair(first, second) => {
                self.builder.name(first, &format!("{name}.0"));
                self.builder.name(second, &format!("{name}.1"));
            }
            Form::Empty | Form::Memory(_) => {}
        }
        self.locals[place.local] = Some(value);
    }

    pub(super) fn field(&self, whole: Typed, variant: u32, index: u32) -> Typed {
        let field = self.unit.layout(whole.ty).field(variant, index);
        if let Form::Memory(address) = whole.form {
            return self.field_address(address, variant, index).into();
        }
        let form = self.registers(field.ty, |offset, scalar| {
            let part = whole.scalars()[register_at(field.offset + offset)];
            self.builder.reinterpret(part, Type::in_register(scalar))
        });
        Typed { ty: field.ty, form }
    }

    pub(super) fn field_address(&self, whole: Address, variant: u32, index: u32) -> Address {
        let field = self.unit.layout(whole.ty).field(variant, index);
        // Only an unsized last field shares the length or the vtable of the whole.
        let metadata = if self.unit.layout(field.ty).is_sized { None } else { whole.metadata };
        let pointer = match metadata {
            Some(metadata) => {
                self.builder.element(whole.pointer, 1, self.tail_offset(whole.ty, metadata), true)
            }
            None => self.builder.offset(whole.pointer, field.offset),
        };
        let align = whole.align_after(field.offset).min(self.unit.layout(field.ty).align);
        Address { ty: field.ty, pointer, metadata, align }
    }

    pub(super) fn element(&self, sequence: Typed, index: Value) -> Address {
        let sequence = in_memory(sequence);
        let ty = element_ty(sequence.ty);
        let stride = self.unit.layout(ty).size;
        let pointer = self.builder.element(sequence.pointer, stride, index, true);
        Address { ty, pointer, metadata: None, align: sequence.align_after(stride) }
    }

    /// The length of an array or a slice.
    pub(super) fn length(&self, sequence: Typed) -> Value {
        if let TyKind::Array(..) = sequence.ty.kind() {
            return Value::usize(array_length(sequence.ty));
        }
        in_memory(sequence).metadata.expect("a slice is reached by a wide pointer")
    }

    fn length_less(&self, sequence: Typed, count: u64) -> Value {
        self.builder.binary(Binary::Sub, self.length(sequence), Value::usize(count))
    }
}

/// Which of a value's registers holds the scalar at this offset.
pub(super) fn register_at(offset: u64) -> usize {
    usize::from(offset > 0)
}

pub(super) fn array_length(ty: Ty) -> u64 {
    let TyKind::Array(_, length) = ty.kind() else { bug!("`{ty}` should be an array") };
    length.as_usize().expect("a length is known after mono")
}

fn element_ty(ty: Ty) -> Ty {
    ty.element().unwrap_or_else(|| bug!("`{ty}` should be an array or a slice"))
}

fn in_memory(value: Typed) -> Address {
    let Form::Memory(address) = value.form else {
        bug!("a `{}` whose address is needed should be in memory", value.ty)
    };
    address
}
