//! A Rust value while its function is being built: nothing, one or two registers, or an address.
//!
//! This file moves values between those forms, and makes them from constants.

use base::{Few, bug};
use mir::{Constant, ConstantKind, Operand};
use types::layout::{Scalar, ScalarKind};
use types::{AllocId, PointerTarget, Ty};

use super::FunctionEmitter;
use crate::builder::{Access, Copying, Location, Promise, Type, Value};

/// A value and its Rust type. rustc calls this an `OperandRef`.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) ty: Ty,
    pub(super) form: Form,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Its size is zero.
    Empty,
    Scalar(Value),
    Pair(Value, Value),
    Memory(Address),
}

/// Where a value lies in memory. rustc calls this a `PlaceRef`.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) ty: Ty,
    pub(super) pointer: Value,
    /// The length or the vtable of an unsized value.
    pub(super) metadata: Option<Value>,
    /// What is known of the pointer. In a packed struct it is less than the type asks for.
    pub(super) align: u64,
}

impl Form {
    pub(super) fn of(scalars: &[Value]) -> Form {
        match *scalars {
            [] => Form::Empty,
            [only] => Form::Scalar(only),
            [first, second] => Form::Pair(first, second),
            _ => bug!("a value in registers is at most two scalars"),
        }
    }
}

impl Typed {
    pub(super) fn of_scalar(ty: Ty, value: Value) -> Typed {
        Typed { ty, form: Form::Scalar(value) }
    }

    pub(super) fn scalars(self) -> Vec<Value> {
        match self.form {
            Form::Empty => Vec::new(),
            Form::Scalar(only) => vec![only],
            Form::Pair(first, second) => vec![first, second],
            Form::Memory(_) => bug!("a `{}` should be in registers", self.ty),
        }
    }

    /// The one scalar, or the address in a wide pointer.
    pub(super) fn first(self) -> Value {
        match self.form {
            Form::Scalar(first) | Form::Pair(first, _) => first,
            Form::Empty | Form::Memory(_) => bug!("a `{}` should be in registers", self.ty),
        }
    }

    /// The length or the vtable of a wide pointer.
    pub(super) fn metadata(self) -> Option<Value> {
        self.scalars().get(1).copied()
    }
}

impl From<Address> for Typed {
    fn from(address: Address) -> Typed {
        Typed { ty: address.ty, form: Form::Memory(address) }
    }
}

impl Address {
    /// The address as a thin or a wide pointer.
    pub(super) fn as_pointer(self) -> Form {
        self.metadata.map_or(Form::Scalar(self.pointer), |extra| Form::Pair(self.pointer, extra))
    }

    pub(super) fn location(self) -> Location {
        self.pointer.aligned(self.align)
    }

    /// What is known of an address that is a multiple of `offset` further on.
    pub(super) fn align_after(self, offset: u64) -> u64 {
        1 << (self.align | offset).trailing_zeros()
    }
}

impl FunctionEmitter<'_> {
    /// A pointer that is aligned as its type asks.
    pub(super) fn address(&self, ty: Ty, pointer: Value, metadata: Option<Value>) -> Address {
        Address { ty, pointer, metadata, align: self.unit.layout(ty).align }
    }

    /// The operand's value, in registers if it fits there.
    pub(super) fn operand(&self, operand: Operand) -> Typed {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.load(self.place(place)),
            Operand::Constant(constant) => self.constant(constant),
        }
    }

    pub(super) fn constant(&self, Constant { ty, kind }: Constant) -> Typed {
        let layout = self.unit.layout(ty);
        if layout.is_zero_sized() {
            return Typed { ty, form: Form::Empty };
        }

        let scalars = layout.scalars();
        let form = match kind {
            ConstantKind::Scalar(bits) => Form::Scalar(Value::scalar(scalars[0].1, bits)),
            ConstantKind::Static(def) => {
                Form::Scalar(self.shared.address_of(PointerTarget::Static(def)))
            }
            // A `&str` has the length too, and a `&[u8; N]` has not.
            ConstantKind::Bytes(text) => {
                let address = self.shared.address_of(PointerTarget::Memory(text));
                let length = Value::usize(text.bytes.len() as u64);
                Form::of(&[address, length][..scalars.len()])
            }
            ConstantKind::Evaluated(memory) => self.evaluated(ty, memory),
            ConstantKind::ZeroSized | ConstantKind::Generic(_) | ConstantKind::Unevaluated(_) => {
                bug!("{kind:?} is not an evaluated constant of type `{ty}`")
            }
        };
        Typed { ty, form }
    }

    /// A large constant is left in its memory. A small one is read now, while compiling.
    fn evaluated(&self, ty: Ty, memory: AllocId) -> Form {
        if self.unit.layout(ty).needs_memory() {
            let pointer = self.shared.address_of(PointerTarget::Memory(memory));
            return Form::Memory(Address { ty, pointer, metadata: None, align: memory.align });
        }
        self.registers(ty, |offset, scalar| self.shared.scalar_at(memory, offset, scalar))
    }

    /// A value with no particular contents.
    pub(super) fn undefined(&self, ty: Ty) -> Typed {
        if self.unit.layout(ty).needs_memory() {
            return self.slot(ty).into();
        }
        let any = |_, scalar| Value::undefined(Type::in_register(scalar));
        Typed { ty, form: self.registers(ty, any) }
    }

    /// Brings a value into registers. One that does not fit stays where it is.
    pub(super) fn load(&self, value: Typed) -> Typed {
        let Form::Memory(from) = value.form else { return value };
        if self.unit.layout(value.ty).needs_memory() {
            return value;
        }
        let load = |offset, scalar| self.load_scalar(from, offset, scalar);
        Typed { form: self.registers(value.ty, load), ..value }
    }

    /// A `ty` in registers. `make` is given the offset of each of its scalars, and fills one.
    pub(super) fn registers(&self, ty: Ty, make: impl Fn(u64, Scalar) -> Value) -> Form {
        let scalars = self.unit.layout(ty).scalars().into_iter();
        Form::of(&scalars.map(|(offset, scalar)| make(offset, scalar)).collect::<Few<_>>())
    }

    pub(super) fn load_scalar(&self, from: Address, offset: u64, scalar: Scalar) -> Value {
        let value =
            self.builder.load(Type::in_memory(scalar), self.part(from, offset), Access::Plain);

        // Tell the optimiser which values the type rules out.
        if self.unit.opt_level > 0 && scalar.spare_values() > 0 {
            if scalar.kind != ScalarKind::Pointer {
                let Scalar { first, last, .. } = scalar;
                self.builder.promise(value, Promise::Range { first, last });
            } else if scalar.is_never_zero() {
                self.builder.promise(value, Promise::NotNull);
            }
        }
        self.builder.reinterpret(value, Type::in_register(scalar))
    }

    pub(super) fn store(&self, value: Typed, to: Address) {
        let size = self.unit.layout(value.ty).size;
        if let Form::Memory(from) = value.form {
            if size > 0 {
                let size = Value::usize(size);
                self.builder.copy(to.location(), from.location(), size, Copying::Disjoint);
            }
            return;
        }
        let scalars = self.unit.layout(value.ty).scalars();
        for (part, (offset, scalar)) in value.scalars().into_iter().zip(scalars) {
            self.store_scalar(part, to, offset, scalar);
        }
    }

    pub(super) fn store_scalar(&self, value: Value, to: Address, offset: u64, scalar: Scalar) {
        let value = self.builder.reinterpret(value, Type::in_memory(scalar));
        self.builder.store(value, self.part(to, offset), Access::Plain);
    }

    /// The bytes that start `offset` into a value.
    pub(super) fn part(&self, whole: Address, offset: u64) -> Location {
        self.builder.offset(whole.pointer, offset).aligned(whole.align_after(offset))
    }

    /// A copy of the value, in fresh memory.
    pub(super) fn spill(&self, value: Typed) -> Address {
        let copy = self.slot(value.ty);
        self.store(value, copy);
        copy
    }
}
