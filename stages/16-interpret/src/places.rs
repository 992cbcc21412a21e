//! Finds the memory that a place names, and reads and writes typed values there.

use base::Origin;
use base::target::POINTER_SIZE;
use mir::{Local, LocalDecl, Operand, Projection};
use types::layout::ScalarAt;
use types::*;

use crate::errors::Undefined;
use crate::history::Action;
use crate::machine::{Fallible, Machine, undefined};
use crate::memory::{Byte, Kind, Word, decode, encode, why_no_value};
use crate::validity::check_scalar;

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub pointer: Word,
    /// The length or the vtable of an unsized place.
    pub metadata: Option<Word>,
    pub ty: Ty,
    pub variant: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Value {
    Word(Word),
    /// A pointer with a length or a vtable.
    Wide(Word, Word),
    /// Whatever is in this place.
    At(Place),
    ZeroSized,
}

impl Place {
    pub fn new(pointer: Word, ty: Ty) -> Place {
        Place { pointer, metadata: None, ty, variant: 0 }
    }

    /// A pointer to this place.
    pub fn address(self) -> Value {
        self.metadata
            .map_or(Value::Word(self.pointer), |metadata| Value::Wide(self.pointer, metadata))
    }
}

impl Machine<'_> {
    pub fn new_place(&mut self, ty: Ty, made_at: Option<Origin>) -> Fallible<Place> {
        let layout = self.layout(ty)?;
        Ok(Place::new(self.memory.allocate(Kind::Local, layout.size, layout.align, made_at)?, ty))
    }

    /// A place that is to be read, written or borrowed.
    pub fn place(&mut self, place: mir::Place) -> Fallible<Place> {
        if place.projection.is_empty() { self.local(place.local) } else { self.locate(place, true) }
    }

    /// A place that is not `is_accessed` may lie behind a misaligned pointer, as in `&raw const *p`.
    /// A pointer on the way there is still read, so it must be in an aligned place.
    pub fn locate(&mut self, place: mir::Place, is_accessed: bool) -> Fallible<Place> {
        let mut found = self.local(place.local)?;
        for (position, step) in place.projection.iter().enumerate() {
            found = self.project(found, step)?;
            if matches!(step, Projection::Deref)
                && (is_accessed || place.projection[position + 1..].contains(&Projection::Deref))
            {
                self.check_alignment(found)?;
            }
        }
        Ok(found)
    }

    fn local(&mut self, local: Local) -> Fallible<Place> {
        let frame = self.frame();
        let LocalDecl { ty, origin, name, .. } = frame.function.body.locals[local];
        if let Some(pointer) = frame.locals[local] {
            return Ok(Place::new(pointer, ty));
        }
        let place = self.new_place(ty, Some(origin))?;
        if let Some(name) = name {
            self.memory.name_variable(place.pointer, name);
        }
        self.frame().locals[local] = Some(place.pointer);
        Ok(place)
    }

    pub fn project(&mut self, base: Place, step: Projection) -> Fallible<Place> {
        match step {
            Projection::Deref => self.dereference(Value::At(base), base.ty),
            Projection::Field(index, _) => self.field(base, index),
            Projection::Downcast(variant, _) => Ok(Place { variant, ..base }),
            Projection::Index(local) => {
                let index = self.word(Operand::Copy(local.into()))?;
                self.element(base, index.as_u64())
            }
            Projection::ConstantIndex { offset, from_end, .. } => {
                self.element(base, if from_end { length(base) - offset } else { offset })
            }
            Projection::Subslice { from, to } => {
                let metadata = base.metadata.map(|len| Word::number(len.as_u64() - from - to));
                let ty = mir::PlaceTy::from(base.ty).project(step).ty;
                Ok(Place { metadata, ty, ..self.element(base, from)? })
            }
        }
    }

    /// The place that a reference, a raw pointer or a `Box` points to.
    pub fn dereference(&mut self, pointer: Value, ty: Ty) -> Fallible<Place> {
        let pointee = mir::PlaceTy::from(ty).project(Projection::Deref).ty;
        let (pointer, metadata) = self.pointer_parts(pointer)?;
        Ok(Place { metadata, ..Place::new(pointer, pointee) })
    }

    /// The address in a pointer, and its length or vtable if it is wide.
    pub fn pointer_parts(&mut self, value: Value) -> Fallible<(Word, Option<Word>)> {
        match value {
            Value::Wide(pointer, metadata) => Ok((pointer, Some(metadata))),
            Value::At(place) if self.layout(place.ty)?.size > POINTER_SIZE => {
                let metadata = self.load(place.pointer.offset(POINTER_SIZE), POINTER_SIZE)?;
                Ok((self.load(place.pointer, POINTER_SIZE)?, Some(metadata)))
            }
            thin => Ok((self.read_word(thin)?, None)),
        }
    }

    pub fn field(&mut self, base: Place, index: u32) -> Fallible<Place> {
        let layout = self.layout(base.ty)?;
        let field = layout.field(base.variant, index);
        let mut place = Place::new(base.pointer.offset(field.offset), field.ty);

        // A last field that ends in a `dyn` is aligned as its vtable says.
        if base.metadata.is_some() && !self.layout(field.ty)?.is_sized {
            place.metadata = base.metadata;
            let align = self.size_and_align(place)?.1.min(layout.packed.unwrap_or(u64::MAX));
            place.pointer = base.pointer.offset(field.offset.next_multiple_of(align));
        }
        Ok(place)
    }

    pub fn element(&mut self, base: Place, index: u64) -> Fallible<Place> {
        let element = base.ty.element().unwrap_or(Ty::int(IntTy::U8));
        Ok(Place::new(base.pointer.offset(index.wrapping_mul(self.layout(element)?.size)), element))
    }

    pub fn size_and_align(&mut self, place: Place) -> Fallible<(u64, u64)> {
        let layout = self.layout(place.ty)?;
        let Some(metadata) = place.metadata else { return Ok((layout.size, layout.align)) };
        match place.ty.kind() {
            TyKind::Str => Ok((metadata.as_u64(), 1)),
            TyKind::Slice(element) => {
                Ok((metadata.as_u64().saturating_mul(self.layout(element)?.size), layout.align))
            }
            TyKind::Dyn(..) => {
                self.size_and_align(Place::new(place.pointer, self.vtable_at(metadata)?.0))
            }
            // The only other type that can be unsized.
            _ => self.size_and_align_of_struct(place, &layout),
        }
    }

    /// An unsized struct ends where its last field does, and is at least as aligned.
    fn size_and_align_of_struct(&mut self, place: Place, layout: &Layout) -> Fallible<(u64, u64)> {
        let tail = self.field(place, layout.variants[0].fields.len() as u32 - 1)?;
        let (tail_size, tail_align) = self.size_and_align(tail)?;
        let align = tail_align.min(layout.packed.unwrap_or(u64::MAX)).max(layout.align);
        let end = tail.pointer.as_u64().wrapping_sub(place.pointer.as_u64()) + tail_size;
        Ok((end.next_multiple_of(align), align))
    }

    /// The type and the bounds that a vtable was made for.
    pub fn vtable_at(&self, pointer: Word) -> Fallible<(Ty, Binder<DynTy>)> {
        let Kind::VTable(ty, bounds) = self.memory.target(pointer)?.kind else {
            return undefined(Undefined::NoVTable);
        };
        Ok((ty, bounds))
    }

    pub fn operand(&mut self, operand: Operand) -> Fallible<Value> {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => Ok(Value::At(self.place(place)?)),
            Operand::Constant(constant) => self.constant(constant),
        }
    }

    pub fn word(&mut self, operand: Operand) -> Fallible<Word> {
        let value = self.operand(operand)?;
        self.read_word(value)
    }

    pub fn read_word(&mut self, value: Value) -> Fallible<Word> {
        let place = match value {
            Value::Word(word) => return Ok(word),
            Value::At(place) => place,
            Value::Wide(..) | Value::ZeroSized => base::bug!("one word was expected"),
        };
        let layout = self.layout(place.ty)?;
        let word = self.load(place.pointer, layout.size)?;
        check_scalar(place.ty, &layout, word.bits)?;
        Ok(word)
    }

    pub fn write(&mut self, destination: Place, value: Value) -> Fallible {
        let size = self.layout(destination.ty)?.size;
        match value {
            Value::Word(word) => self.store(destination.pointer, size, word),
            Value::Wide(pointer, metadata) => {
                self.store(destination.pointer, POINTER_SIZE, pointer)?;
                self.store(destination.pointer.offset(POINTER_SIZE), POINTER_SIZE, metadata)
            }
            Value::At(source) => {
                self.check_value(Place::new(source.pointer, destination.ty))?;
                self.copy(source.pointer, destination.pointer, size)?;
                self.lose_padding(destination)
            }
            Value::ZeroSized => Ok(()),
        }
    }

    pub fn variant_of(&mut self, place: Place) -> Fallible<u32> {
        let layout = self.layout(place.ty)?;
        let tag = match layout.tag() {
            Some(ScalarAt { offset, scalar }) => {
                self.load(place.pointer.offset(offset), scalar.size)?.bits
            }
            None => 0,
        };
        match layout.variant_with_tag(tag) {
            Some(variant) => Ok(variant),
            None => undefined(Undefined::InvalidTag { ty: place.ty, tag }),
        }
    }

    pub fn read_bytes(&mut self, pointer: Word, size: u64) -> Fallible<&[Byte]> {
        if size > 0 {
            self.prepare_access(pointer, size, Action::Read)?;
        }
        self.memory.bytes(pointer, size)
    }

    pub fn write_bytes(&mut self, pointer: Word, size: u64) -> Fallible<&mut [Byte]> {
        if size > 0 {
            self.prepare_access(pointer, size, Action::Write)?;
        }
        self.memory.bytes_mut(pointer, size)
    }

    /// Bytes that must all have been written.
    pub fn read_plain_bytes(&mut self, pointer: Word, size: u64) -> Fallible<Vec<u8>> {
        self.read_bytes(pointer, size)?
            .iter()
            .map(|&byte| Ok(decode(&[byte])?.bits as u8))
            .collect()
    }

    /// The number in `size` bytes, whatever type they are meant to have.
    pub fn load(&mut self, pointer: Word, size: u64) -> Fallible<Word> {
        match decode(self.read_bytes(pointer, size)?) {
            Err(_) => {
                let fault = why_no_value(self.memory.bytes(pointer, size)?);
                Err(self.memory.target(pointer)?.fault(fault))
            }
            word => word,
        }
    }

    pub fn store(&mut self, pointer: Word, size: u64, word: Word) -> Fallible {
        encode(word, self.write_bytes(pointer, size)?);
        Ok(())
    }

    pub fn copy(&mut self, from: Word, to: Word, size: u64) -> Fallible {
        if size == 0 {
            return Ok(());
        }
        self.prepare_access(from, size, Action::Read)?;
        self.prepare_access(to, size, Action::Write)?;
        self.memory.copy(from, to, size)
    }
}

/// The number of elements in an array, a slice or a `str`.
pub(crate) fn length(place: Place) -> u64 {
    if let TyKind::Array(_, length) = place.ty.kind() {
        return length.as_usize().expect("the type is monomorphic");
    }
    place.metadata.expect("a slice has a length").as_u64()
}
