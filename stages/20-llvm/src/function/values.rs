//! A Rust value while its function is being built: nothing, one or two registers, or an address.
//!
//! This file moves values between those forms, and makes them from constants.

use base::bug;
use mir::{Constant, ConstantKind, Operand};
use types::layout::{Scalar, ScalarKind};
use types::{PointerTarget, Ty};

use super::FunctionEmitter;
use crate::abi::{Pass, never_null};
use crate::builder::{Access, Value};

/// A value and its Rust type. rustc calls this an `OperandRef`.
#[derive(Clone, Copy)]
pub(super) struct Typed<'ll> {
    pub(super) ty: Ty,
    pub(super) form: Form<'ll>,
}

#[derive(Clone, Copy)]
pub(super) enum Form<'ll> {
    /// Its size is zero.
    Empty,
    Scalar(Value<'ll>),
    Pair(Value<'ll>, Value<'ll>),
    Memory(Address<'ll>),
}

/// Where a value lies in memory. rustc calls this a `PlaceRef`.
#[derive(Clone, Copy)]
pub(super) struct Address<'ll> {
    pub(super) ty: Ty,
    pub(super) pointer: Value<'ll>,
    /// The length or the vtable of an unsized value.
    pub(super) metadata: Option<Value<'ll>>,
    /// What is known of the pointer. In a packed struct it is less than the type asks for.
    pub(super) align: u64,
}

impl<'ll> Form<'ll> {
    pub(super) fn of(scalars: &[Value<'ll>]) -> Form<'ll> {
        match *scalars {
            [] => Form::Empty,
            [only] => Form::Scalar(only),
            [first, second] => Form::Pair(first, second),
            _ => bug!("a value in registers is at most two scalars"),
        }
    }
}

impl<'ll> Typed<'ll> {
    pub(super) fn of_scalar(ty: Ty, value: Value<'ll>) -> Typed<'ll> {
        Typed { ty, form: Form::Scalar(value) }
    }

    pub(super) fn scalars(self) -> Vec<Value<'ll>> {
        match self.form {
            Form::Empty => Vec::new(),
            Form::Scalar(only) => vec![only],
            Form::Pair(first, second) => vec![first, second],
            Form::Memory(_) => bug!("a `{}` should be in registers", self.ty),
        }
    }

    /// The one scalar, or the address in a wide pointer.
    pub(super) fn first(self) -> Value<'ll> {
        match self.form {
            Form::Scalar(first) | Form::Pair(first, _) => first,
            Form::Empty | Form::Memory(_) => bug!("a `{}` should be in registers", self.ty),
        }
    }

    /// The length or the vtable of a wide pointer.
    pub(super) fn metadata(self) -> Option<Value<'ll>> {
        self.scalars().get(1).copied()
    }
}

impl<'ll> From<Address<'ll>> for Typed<'ll> {
    fn from(address: Address<'ll>) -> Typed<'ll> {
        Typed { ty: address.ty, form: Form::Memory(address) }
    }
}

impl<'ll> Address<'ll> {
    /// The address as a thin or a wide pointer.
    pub(super) fn as_pointer(self) -> Form<'ll> {
        self.metadata.map_or(Form::Scalar(self.pointer), |extra| Form::Pair(self.pointer, extra))
    }

    /// What is known of an address that is a multiple of `offset` further on.
    pub(super) fn align_after(self, offset: u64) -> u64 {
        1 << (self.align | offset).trailing_zeros()
    }
}

impl<'ll> FunctionEmitter<'_, 'll> {
    /// A pointer that is aligned as its type asks.
    pub(super) fn address(
        &self,
        ty: Ty,
        pointer: Value<'ll>,
        metadata: Option<Value<'ll>>,
    ) -> Address<'ll> {
        Address { ty, pointer, metadata, align: self.unit.layout(ty).align }
    }

    /// The operand's value, in registers if it fits there.
    pub(super) fn operand(&self, operand: Operand) -> Typed<'ll> {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.load(self.place(place)),
            Operand::Constant(constant) => self.constant(constant),
        }
    }

    pub(super) fn constant(&self, Constant { ty, kind }: Constant) -> Typed<'ll> {
        let address_of = |target| self.shared.address_of(target);
        let form = match (kind, self.shared.pass(ty)) {
            (_, Pass::Ignore) => Form::Empty,
            (ConstantKind::Scalar(bits), Pass::Scalar(scalar)) => {
                Form::Scalar(self.shared.scalar(scalar, bits))
            }
            (ConstantKind::Static(def), _) => Form::Scalar(address_of(PointerTarget::Static(def))),
            (ConstantKind::Bytes(text), pass) => {
                let both = [
                    address_of(PointerTarget::Memory(text)),
                    self.llvm.usize(text.bytes.len() as u64),
                ];
                Form::of(&both[..pass.scalars().len()])
            }
            (ConstantKind::Evaluated(memory), Pass::Indirect) => {
                let pointer = address_of(PointerTarget::Memory(memory));
                Form::Memory(Address { ty, pointer, metadata: None, align: memory.align })
            }
            (ConstantKind::Evaluated(memory), pass) => {
                let read = |(offset, scalar)| self.shared.scalar_at(memory, offset, scalar);
                Form::of(&pass.scalars().into_iter().map(read).collect::<Vec<_>>())
            }
            _ => bug!("{kind:?} is not an evaluated constant of type `{ty}`"),
        };
        Typed { ty, form }
    }

    /// A value with no particular contents.
    pub(super) fn undefined(&self, ty: Ty) -> Typed<'ll> {
        let pass = self.shared.pass(ty);
        if pass == Pass::Indirect {
            return self.slot(ty).into();
        }
        let any = |(_, scalar)| self.llvm.undefined(self.shared.register_type(scalar));
        Typed { ty, form: Form::of(&pass.scalars().into_iter().map(any).collect::<Vec<_>>()) }
    }

    /// Brings a value into registers. One that does not fit stays where it is.
    pub(super) fn load(&self, value: Typed<'ll>) -> Typed<'ll> {
        let pass = self.shared.pass(value.ty);
        let (Form::Memory(from), false) = (value.form, pass == Pass::Indirect) else {
            return value;
        };
        let load = |(offset, scalar)| self.load_scalar(from, offset, scalar);
        Typed { form: Form::of(&pass.scalars().into_iter().map(load).collect::<Vec<_>>()), ..value }
    }

    pub(super) fn load_scalar(
        &self,
        from: Address<'ll>,
        offset: u64,
        scalar: Scalar,
    ) -> Value<'ll> {
        let (ty, at) = (self.shared.memory_type(scalar), self.llvm.offset(from.pointer, offset));
        let value = self.llvm.load(ty, at, from.align_after(offset), Access::Plain);
        if self.unit.opt_level > 0 && scalar.spare_values() > 0 {
            if scalar.kind != ScalarKind::Pointer {
                let bounds = [scalar.first, scalar.last.wrapping_add(1)];
                self.llvm.promise(value, "range", &bounds.map(|bound| self.llvm.int(ty, bound)));
            } else if never_null(scalar) {
                self.llvm.promise(value, "nonnull", &[]);
            }
        }
        self.llvm.reinterpret(value, self.shared.register_type(scalar))
    }

    pub(super) fn store(&self, value: Typed<'ll>, to: Address<'ll>) {
        let size = self.unit.layout(value.ty).size;
        if let Form::Memory(from) = value.form {
            if size > 0 {
                let (to, from) = ((to.pointer, to.align), (from.pointer, from.align));
                self.llvm.copy(to, from, self.llvm.usize(size), false);
            }
            return;
        }
        let scalars = self.shared.pass(value.ty).scalars();
        for (part, (offset, scalar)) in value.scalars().into_iter().zip(scalars) {
            self.store_scalar(part, to, offset, scalar);
        }
    }

    pub(super) fn store_scalar(
        &self,
        value: Value<'ll>,
        to: Address<'ll>,
        offset: u64,
        scalar: Scalar,
    ) {
        let value = self.llvm.reinterpret(value, self.shared.memory_type(scalar));
        let at = self.llvm.offset(to.pointer, offset);
        self.llvm.store(value, at, to.align_after(offset), Access::Plain);
    }

    /// A copy of the value, in fresh memory.
    pub(super) fn spill(&self, value: Typed<'ll>) -> Address<'ll> {
        let copy = self.slot(value.ty);
        self.store(value, copy);
        copy
    }
}
