//! Computes the right side of an assignment into its place.

use base::target::POINTER_SIZE;
use mir::{AggregateKind, BinOp, BorrowKind, CastKind, Operand, Rvalue, arithmetic};
use types::*;

use crate::aliasing::Tag;
use crate::errors::Undefined;
use crate::machine::{Fallible, Machine, undefined};
use crate::memory::{Kind, Word};
use crate::places::{Place, Value, length};

impl Machine<'_> {
    pub fn evaluate_into(&mut self, destination: Place, rvalue: &Rvalue) -> Fallible {
        let value = match *rvalue {
            Rvalue::Use(operand) => self.operand(operand)?,
            // A raw pointer may be misaligned, or dangle. A reference may not.
            Rvalue::Ref(BorrowKind::Fake, place) | Rvalue::RawPtr(_, place) => {
                let place = self.locate(place, false)?;
                if let Rvalue::RawPtr(Mutability::Mut, _) = rvalue {
                    self.memory.borrows.note_raw_pointer(Tag::of(place.pointer));
                }
                self.lend(place)
            }
            Rvalue::Ref(_, place) => {
                let place = self.place(place)?;
                self.check_borrowable(place)?;
                self.lend(place)
            }
            Rvalue::Len(place) => Value::Word(Word::number(length(self.locate(place, false)?))),
            Rvalue::Unary(op, operand) => {
                Value::Word(arithmetic::unary(op, destination.ty, self.word(operand)?.bits).into())
            }
            Rvalue::Discriminant(place) => {
                let place = self.place(place)?;
                Value::Word(self.discriminant_of(place)?.into())
            }

            // The rest may give more than a `Value` can hold, so they write their own results.
            Rvalue::Binary(op, left, right) => {
                let ty = self.type_of(left);
                let operands = [self.operand(left)?, self.operand(right)?];
                return self.binary(destination, op, ty, operands);
            }
            Rvalue::Cast(kind, operand, _) => return self.cast(destination, kind, operand),
            Rvalue::Aggregate(kind, ref fields) => {
                return self.aggregate(destination, kind, fields);
            }
            Rvalue::Repeat(operand, _) => {
                let value = self.operand(operand)?;
                return self.fill(destination, value);
            }
        };
        self.write(destination, value)
    }

    /// Writes the first element, and then doubles what has been written until the array is full.
    fn fill(&mut self, array: Place, value: Value) -> Fallible {
        let size = self.layout(array.ty)?.size;
        if size == 0 {
            return Ok(());
        }
        let first = self.element(array, 0)?;
        self.write(first, value)?;
        let mut filled = size / length(array);
        while filled < size {
            let more = filled.min(size - filled);
            self.copy(array.pointer, array.pointer.offset(filled), more)?;
            filled += more;
        }
        Ok(())
    }

    /// A pointer to `place`, for the program to keep.
    pub fn lend(&mut self, place: Place) -> Value {
        self.memory.lend(place.pointer);
        place.address()
    }

    pub fn type_of(&mut self, operand: Operand) -> Ty {
        operand.ty(&self.frame().function.body.locals)
    }

    pub fn discriminant_of(&mut self, place: Place) -> Fallible<u128> {
        let variant = self.variant_of(place)? as usize;
        Ok(self.layout(place.ty)?.variants.get(variant).map_or(0, |variant| variant.discriminant))
    }

    pub fn binary(
        &mut self,
        destination: Place,
        op: BinOp,
        ty: Ty,
        [left, right]: [Value; 2],
    ) -> Fallible {
        if ty.pointee().is_some() {
            let holds = self.compare_pointers(op, left, right)?;
            return self.write(destination, Value::Word(u128::from(holds).into()));
        }

        let (left, right) = (self.read_word(left)?.bits, self.read_word(right)?.bits);
        let Some((result, wrapped)) = arithmetic::binary(op, ty, left, right) else {
            return undefined(Undefined::ImpossibleDivision);
        };
        if !op.reports_overflow() {
            return self.write(destination, Value::Word(result.into()));
        }
        self.write_pair(destination, result.into(), wrapped)
    }

    /// Pointers go by their addresses, and if those are equal, by their lengths or vtables.
    fn compare_pointers(&mut self, op: BinOp, left: Value, right: Value) -> Fallible<bool> {
        let mut key = |pointer| -> Fallible<_> {
            let (address, metadata) = self.pointer_parts(pointer)?;
            Ok((address.bits, metadata.map(|metadata| metadata.bits)))
        };
        Ok(arithmetic::holds(op, Some(key(left)?.cmp(&key(right)?))))
    }

    /// Writes a `(T, bool)`.
    pub fn write_pair(&mut self, destination: Place, first: Word, second: bool) -> Fallible {
        let number = self.field(destination, 0)?;
        self.write(number, Value::Word(first))?;
        let flag = self.field(destination, 1)?;
        self.write(flag, Value::Word(u128::from(second).into()))
    }

    fn aggregate(
        &mut self,
        destination: Place,
        kind: AggregateKind,
        fields: &[Operand],
    ) -> Fallible {
        let variant = if let AggregateKind::Adt(_, _, variant) = kind { variant } else { 0 };
        for (index, &operand) in (0..).zip(fields) {
            let field = match kind {
                AggregateKind::Array(_) => self.element(destination, index.into())?,
                AggregateKind::Union(_, _, active) => self.field(destination, active)?,
                AggregateKind::Tuple
                | AggregateKind::Adt(..)
                | AggregateKind::Closure(..)
                | AggregateKind::Coroutine(..) => {
                    self.field(Place { variant, ..destination }, index)?
                }
            };
            let value = self.operand(operand)?;
            self.write(field, value)?;
        }

        // Only an enum has a tag, and the variant that lends a niche writes none.
        if let Some((tag, bits)) = self.layout(destination.ty)?.tag_for(variant) {
            self.store(destination.pointer.offset(tag.offset), tag.scalar.size, bits.into())?;
        }
        self.lose_padding(destination)
    }

    fn cast(&mut self, destination: Place, kind: CastKind, operand: Operand) -> Fallible {
        use PointerCoercion::*;
        let source = self.type_of(operand);
        let value = self.operand(operand)?;
        let word = match kind {
            CastKind::Coercion(Unsize) => return self.unsize(destination, value, source),
            CastKind::Coercion(UnsafeFnPointer | MutToConstPointer) => {
                return self.write(destination, value);
            }
            CastKind::Coercion(ReifyFnPointer | ClosureFnPointer) => {
                self.global(Kind::Function(self.cx.function_pointer_to(source)))?
            }

            // A wide pointer keeps its length or vtable only if the new type has room for it.
            CastKind::PtrToPtr if self.layout(destination.ty)?.size > POINTER_SIZE => {
                return self.write(destination, value);
            }
            CastKind::PtrToPtr => self.pointer_parts(value)?.0,

            // A number has no provenance, so memory must remember what may be pointed to again.
            CastKind::PtrToInt => {
                let pointer = self.read_word(value)?;
                self.memory.expose(pointer);
                arithmetic::cast(source, destination.ty, pointer.bits).into()
            }
            CastKind::IntToPtr => {
                let address = arithmetic::cast(source, Ty::usize(), self.read_word(value)?.bits);
                self.pointer_of_unknown_borrow(address as u64)
            }

            CastKind::IntToInt
            | CastKind::IntToFloat
            | CastKind::FloatToInt
            | CastKind::FloatToFloat => {
                arithmetic::cast(source, destination.ty, self.read_word(value)?.bits).into()
            }
        };
        self.write(destination, Value::Word(word))
    }

    /// Gives a pointer its length or vtable. In a struct, the pointer is the field that changes type.
    fn unsize(&mut self, destination: Place, value: Value, source: Ty) -> Fallible {
        if let (Some(from), Some(to)) = (source.pointee(), destination.ty.pointee()) {
            let (pointer, old) = self.pointer_parts(value)?;
            let metadata = self.metadata_for(from, to, old)?;
            return self.write(destination, Value::Wide(pointer, metadata));
        }
        let Value::At(source) = value else { base::bug!("a struct should be in memory") };
        for index in 0..self.layout(source.ty)?.variants[0].fields.len() as u32 {
            let (from, to) = (self.field(source, index)?, self.field(destination, index)?);
            if from.ty == to.ty || self.layout(to.ty)?.is_zero_sized() {
                self.write(to, Value::At(from))?;
            } else {
                self.unsize(to, Value::At(from), from.ty)?;
            }
        }
        Ok(())
    }

    /// What a pointer to `from` must carry to point to `to`. In an upcast, it has an `old` vtable.
    fn metadata_for(&mut self, from: Ty, to: Ty, old: Option<Word>) -> Fallible<Word> {
        match (from.kind(), to.kind(), old) {
            (TyKind::Array(..), TyKind::Slice(_), _) => {
                Ok(Word::number(length(Place::new(0.into(), from))))
            }
            (_, TyKind::Dyn(bounds, _), Some(old)) => {
                self.global(Kind::VTable(self.vtable_at(old)?.0, bounds))
            }
            (_, TyKind::Dyn(bounds, _), None) => self.global(Kind::VTable(from, bounds)),
            _ => {
                let tail = |ty| self.cx.field_types(TypingEnv::monomorphic(), ty, 0).pop();
                let (from, to) =
                    tail(from).zip(tail(to)).expect("only a last field can be unsized");
                self.metadata_for(from, to, old)
            }
        }
    }
}
