//! Builds structs, enums and arrays, and finds out which variant an enum is.
//!
//! ```text
//! discriminant(o)    // o: Option<&u8>      =>      select(o == 0, 0, 1)
//! ```
//!
//! MIR speaks of *discriminants*, the numbers that the programmer sees. Memory holds a *tag*,
//! which may be smaller, may hide in another field, or may not be there at all.

use std::ops::RangeInclusive;

use mir::{AggregateKind, Constant, ConstantKind, Operand};
use types::Ty;
use types::layout::{ScalarAt, ScalarKind, Tagging};

use super::FunctionEmitter;
use super::places::{array_length, register_at};
use super::values::{Address, Form, Typed};
use crate::builder::{Binary, Comparison, Sign, Type, Value};

impl FunctionEmitter<'_> {
    /// A struct, a tuple, a closure or a variant, from its fields.
    pub(super) fn combine(&self, ty: Ty, variant: u32, fields: &[Typed]) -> Typed {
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
            *register = self.builder.reinterpret(value, register.ty);
        };
        for (field, at) in fields.iter().zip(&layout.variants[variant as usize].fields) {
            let offsets = self.unit.layout(field.ty).scalars();
            for (part, (offset, _)) in field.scalars().into_iter().zip(offsets) {
                set(at.offset + offset, part);
            }
        }
        if let Some((tag, bits)) = layout.tag_for(variant) {
            set(tag.offset, Value::scalar(tag.scalar, bits));
        }
        Typed { ty, form: Form::of(&registers) }
    }

    pub(super) fn build_in_place(&self, kind: AggregateKind, fields: &[Typed], at: Address) {
        match kind {
            AggregateKind::Tuple | AggregateKind::Closure(..) | AggregateKind::Coroutine(..) => {
                self.store_fields(0, fields, at)
            }
            AggregateKind::Adt(_, _, variant) => self.store_fields(variant, fields, at),
            AggregateKind::Union(..) => self.store(fields[0], at),
            AggregateKind::Array(_) => {
                for (index, &element) in (0..).zip(fields) {
                    self.store(element, self.element(at.into(), Value::usize(index)));
                }
            }
        }
    }

    fn store_fields(&self, variant: u32, fields: &[Typed], at: Address) {
        for (index, &field) in (0..).zip(fields) {
            self.store(field, self.field_address(at, variant, index));
        }
        if let Some((tag, bits)) = self.unit.layout(at.ty).tag_for(variant) {
            self.store_scalar(Value::scalar(tag.scalar, bits), at, tag.offset, tag.scalar);
        }
    }

    /// `[element; length]`: a `memset` if every byte is the same, and otherwise a loop.
    pub(super) fn repeat(&self, element: Operand, array: Address) {
        let builder = self.builder;
        let size = self.unit.layout(array.ty).size;
        if size == 0 {
            return;
        }
        let fill = |byte| builder.fill(array.location(), byte, Value::usize(size));
        if let Operand::Constant(Constant { kind: ConstantKind::Scalar(0), .. }) = element {
            fill(Value::constant(Type::BYTE, 0));
            return;
        }

        let element = self.operand(element);
        if let Form::Scalar(byte) = element.form
            && self.unit.layout(element.ty).size == 1
        {
            fill(builder.reinterpret(byte, Type::BYTE));
        } else {
            self.store_each(element, array);
        }
    }

    /// `index = 0; do { array[index] = element; index += 1 } while index < length`
    fn store_each(&self, element: Typed, array: Address) {
        let builder = self.builder;
        let counter = self.builder.word_slot("repeat.index");
        let done = builder.block("repeat.done");
        let again = builder.block("repeat");
        builder.store_word(Value::usize(0), counter);
        builder.jump(again);

        builder.enter(again);
        let index = builder.load_word(Type::USIZE, counter);
        self.store(element, self.element(array.into(), index));
        let next = builder.binary(Binary::Add, index, Value::usize(1));
        builder.store_word(next, counter);
        builder.branch(builder.less(next, Value::usize(array_length(array.ty))), again, done);

        builder.enter(done);
    }

    /// The discriminant of `value`, as the integer type `ty`.
    pub(super) fn discriminant(&self, value: Typed, ty: Ty) -> Typed {
        let builder = self.builder;
        let layout = self.unit.layout(value.ty);
        let result = self.scalar_type(ty);
        let number = match layout.tagging {
            Tagging::Single(only) => {
                let only = layout.variants.get(only as usize);
                Value::constant(result, only.map_or(0, |variant| variant.discriminant))
            }
            Tagging::Direct(tag) => {
                let is_signed = tag.scalar.kind == ScalarKind::Signed;
                let sign = if is_signed { Sign::Signed } else { Sign::Unsigned };
                builder.resize(self.tag(value, tag), result, sign)
            }
            // An enum with a niche cannot choose its discriminants, so they are 0, 1, 2 and so on.
            Tagging::Niche { tag, untagged, first_variant, last_variant, first_tag } => {
                let bits =
                    builder.reinterpret(self.tag(value, tag), Type::int_of_size(tag.scalar.size));
                let (is_tagged, tagged) =
                    self.variant_in_niche(bits, first_tag, first_variant..=last_variant, result);
                builder.select(is_tagged, tagged, Value::constant(result, untagged.into()))
            }
        };
        Typed::of_scalar(ty, number)
    }

    /// Whether `tag` is one of the values that stand for `variants`, and if so, for which.
    fn variant_in_niche(
        &self,
        tag: Value,
        first_tag: u128,
        variants: RangeInclusive<u32>,
        result: Type,
    ) -> (Value, Value) {
        let builder = self.builder;
        let first_tag = Value::constant(tag.ty, first_tag);
        let first = Value::constant(result, (*variants.start()).into());
        if variants.start() == variants.end() {
            return (builder.equal(tag, first_tag), first);
        }

        // A tag below the first wraps around to a great distance, so one test does for both ends.
        let distance = builder.binary(Binary::Sub, tag, first_tag);
        let farthest = Value::constant(tag.ty, (variants.end() - variants.start()).into());
        let variant =
            builder.binary(Binary::Add, builder.resize(distance, result, Sign::Unsigned), first);
        (builder.compare(Comparison::LessOrEqual, Sign::Unsigned, distance, farthest), variant)
    }

    /// The position of the value's variant among those of its enum.
    pub(super) fn variant_index(&self, value: Typed, ty: Ty) -> Typed {
        let builder = self.builder;
        let layout = self.unit.layout(value.ty);
        let variants = || (0..).zip(&layout.variants);
        let counts_from_zero = variants().all(|(index, variant)| variant.discriminant == index);
        match layout.tagging {
            Tagging::Single(only) => Typed::of_scalar(ty, Value::usize(only.into())),
            // `enum Coin { Penny = 1, Dime = 10 }`: compare the tag with each discriminant in turn.
            Tagging::Direct(tag) if !counts_from_zero => {
                let tag = self.tag(value, tag);
                let mut found = Value::usize(0);
                for (index, variant) in variants() {
                    let discriminant = Value::constant(tag.ty, variant.discriminant);
                    let is_it = builder.equal(tag, discriminant);
                    found = builder.select(is_it, Value::usize(index as u64), found);
                }
                Typed::of_scalar(ty, found)
            }
            Tagging::Direct(_) | Tagging::Niche { .. } => self.discriminant(value, ty),
        }
    }

    fn tag(&self, value: Typed, tag: ScalarAt) -> Value {
        match value.form {
            Form::Memory(address) => self.load_scalar(address, tag.offset, tag.scalar),
            Form::Empty | Form::Scalar(_) | Form::Pair(..) => {
                value.scalars()[register_at(tag.offset)]
            }
        }
    }
}
