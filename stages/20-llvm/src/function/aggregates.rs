//! Builds structs, enums and arrays, and finds out which variant an enum is.
//!
//! ```text
//! discriminant(o)    // o: Option<&u8>      =>      %0 = icmp eq i64 %o, 0
//!                                                   %1 = select i1 %0, i64 0, i64 1
//! ```
//!
//! MIR speaks of *discriminants*, the numbers that the programmer sees. Memory holds a *tag*,
//! which may be smaller, may hide in another field, or may not be there at all.

use std::ops::RangeInclusive;

use base::target::POINTER_SIZE;
use inkwell::IntPredicate::{EQ, ULE, ULT};
use inkwell::values::InstructionOpcode as Opcode;
use mir::{AggregateKind, Constant, ConstantKind, Operand};
use types::Ty;
use types::layout::{ScalarAt, ScalarKind, Tagging};

use super::FunctionEmitter;
use super::places::{array_length, register_at};
use super::values::{Address, Form, Typed};
use crate::builder::{Access, Type, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    /// A struct, a tuple, a closure or a variant, from its fields.
    pub(super) fn combine(&self, ty: Ty, variant: u32, fields: &[Typed<'ll>]) -> Typed<'ll> {
        let layout = self.unit.layout(ty);
        let blank = self.undefined(ty);
        if let Form::Memory(address) = blank.form {
            self.store_fields(variant, fields, address);
            return blank;
        }

        // The whole is one or two registers, and each scalar of a field is one of them.
        let mut registers = blank.scalars();
        let mut set = |offset, value| {
            let register = &mut registers[register_at(offset)];
            *register = self.llvm.reinterpret(value, register.get_type());
        };
        for (field, at) in fields.iter().zip(&layout.variants[variant as usize].fields) {
            let offsets = self.unit.layout(field.ty).scalars();
            for (part, (offset, _)) in field.scalars().into_iter().zip(offsets) {
                set(at.offset + offset, part);
            }
        }
        if let Some((tag, bits)) = layout.tag_for(variant) {
            set(tag.offset, self.shared.scalar(tag.scalar, bits));
        }
        Typed { ty, form: Form::of(&registers) }
    }

    pub(super) fn build_in_place(
        &self,
        kind: AggregateKind,
        fields: &[Typed<'ll>],
        at: Address<'ll>,
    ) {
        match kind {
            AggregateKind::Tuple | AggregateKind::Closure(..) | AggregateKind::Coroutine(..) => {
                self.store_fields(0, fields, at)
            }
            AggregateKind::Adt(_, _, variant) => self.store_fields(variant, fields, at),
            AggregateKind::Union(..) => self.store(fields[0], at),
            AggregateKind::Array(_) => {
                for (index, &element) in (0..).zip(fields) {
                    self.store(element, self.element(at.into(), self.llvm.usize(index)));
                }
            }
        }
    }

    fn store_fields(&self, variant: u32, fields: &[Typed<'ll>], at: Address<'ll>) {
        for (index, &field) in (0..).zip(fields) {
            self.store(field, self.field_address(at, variant, index));
        }
        if let Some((tag, bits)) = self.unit.layout(at.ty).tag_for(variant) {
            self.store_scalar(self.shared.scalar(tag.scalar, bits), at, tag.offset, tag.scalar);
        }
    }

    /// `[element; length]`: a `memset` if every byte is the same, and otherwise a loop.
    pub(super) fn repeat(&self, element: Operand, array: Address<'ll>) {
        let llvm = self.llvm;
        let size = self.unit.layout(array.ty).size;
        if size == 0 {
            return;
        }
        let fill = |byte| llvm.fill(array.pointer, array.align, byte, llvm.usize(size));
        if let Operand::Constant(Constant { kind: ConstantKind::Scalar(0), .. }) = element {
            fill(llvm.int(llvm.int_type(8), 0));
            return;
        }

        let element = self.operand(element);
        if let Form::Scalar(byte) = element.form
            && self.unit.layout(element.ty).size == 1
        {
            fill(llvm.reinterpret(byte, llvm.int_type(8)));
        } else {
            self.store_each(element, array);
        }
    }

    /// `index = 0; do { array[index] = element; index += 1 } while index < length`
    fn store_each(&self, element: Typed<'ll>, array: Address<'ll>) {
        let llvm = self.llvm;
        let counter = self.bytes(POINTER_SIZE, POINTER_SIZE, "repeat.index");
        let done = llvm.block("repeat.done");
        let again = llvm.block("repeat");
        llvm.store(llvm.usize(0), counter, POINTER_SIZE, Access::Plain);
        llvm.jump(again);

        llvm.enter(again);
        let index = llvm.load(llvm.usize_type(), counter, POINTER_SIZE, Access::Plain);
        self.store(element, self.element(array.into(), index));
        let next = llvm.binary(Opcode::Add, index, llvm.usize(1));
        llvm.store(next, counter, POINTER_SIZE, Access::Plain);
        llvm.branch(llvm.compare(ULT, next, llvm.usize(array_length(array.ty))), again, done);

        llvm.enter(done);
    }

    /// The discriminant of `value`, as the integer type `ty`.
    pub(super) fn discriminant(&self, value: Typed<'ll>, ty: Ty) -> Typed<'ll> {
        let llvm = self.llvm;
        let layout = self.unit.layout(value.ty);
        let result = self.scalar_type(ty);
        let number = match layout.tagging {
            Tagging::Single(only) => {
                let only = layout.variants.get(only as usize);
                llvm.int(result, only.map_or(0, |variant| variant.discriminant))
            }
            Tagging::Direct(tag) => {
                llvm.resize(self.tag(value, tag), result, tag.scalar.kind == ScalarKind::Signed)
            }
            // An enum with a niche cannot choose its discriminants, so they are 0, 1, 2 and so on.
            Tagging::Niche { tag, untagged, first_variant, last_variant, first_tag } => {
                let bits =
                    llvm.reinterpret(self.tag(value, tag), llvm.int_type(8 * tag.scalar.size));
                let (is_tagged, tagged) =
                    self.variant_in_niche(bits, first_tag, first_variant..=last_variant, result);
                llvm.select(is_tagged, tagged, llvm.int(result, untagged.into()))
            }
        };
        Typed::of_scalar(ty, number)
    }

    /// Whether `tag` is one of the values that stand for `variants`, and if so, for which.
    fn variant_in_niche(
        &self,
        tag: Value<'ll>,
        first_tag: u128,
        variants: RangeInclusive<u32>,
        result: Type<'ll>,
    ) -> (Value<'ll>, Value<'ll>) {
        let llvm = self.llvm;
        let first_tag = llvm.int(tag.get_type(), first_tag);
        let first = llvm.int(result, (*variants.start()).into());
        if variants.start() == variants.end() {
            return (llvm.compare(EQ, tag, first_tag), first);
        }

        // A tag below the first wraps around to a great distance, so one test does for both ends.
        let distance = llvm.binary(Opcode::Sub, tag, first_tag);
        let farthest = llvm.int(tag.get_type(), (variants.end() - variants.start()).into());
        let variant = llvm.binary(Opcode::Add, llvm.resize(distance, result, false), first);
        (llvm.compare(ULE, distance, farthest), variant)
    }

    /// The position of the value's variant among those of its enum.
    pub(super) fn variant_index(&self, value: Typed<'ll>, ty: Ty) -> Typed<'ll> {
        let llvm = self.llvm;
        let layout = self.unit.layout(value.ty);
        let variants = || (0..).zip(&layout.variants);
        let counts_from_zero = variants().all(|(index, variant)| variant.discriminant == index);
        match layout.tagging {
            Tagging::Single(only) => Typed::of_scalar(ty, llvm.usize(only.into())),
            // `enum Coin { Penny = 1, Dime = 10 }`: compare the tag with each discriminant in turn.
            Tagging::Direct(tag) if !counts_from_zero => {
                let tag = self.tag(value, tag);
                let mut found = llvm.usize(0);
                for (index, variant) in variants() {
                    let discriminant = llvm.int(tag.get_type(), variant.discriminant);
                    let is_it = llvm.compare(EQ, tag, discriminant);
                    found = llvm.select(is_it, llvm.usize(index as u64), found);
                }
                Typed::of_scalar(ty, found)
            }
            Tagging::Direct(_) | Tagging::Niche { .. } => self.discriminant(value, ty),
        }
    }

    fn tag(&self, value: Typed<'ll>, tag: ScalarAt) -> Value<'ll> {
        match value.form {
            Form::Memory(address) => self.load_scalar(address, tag.offset, tag.scalar),
            Form::Empty | Form::Scalar(_) | Form::Pair(..) => {
                value.scalars()[register_at(tag.offset)]
            }
        }
    }
}
