//! Values whose size is known only while the program runs: slices, `str`, `dyn Trait`, and
//! structs that end in one of those.
//!
//! ```text
//! &[u8; 4] as &[u8]          =>      (address, 4)
//! &Dog as &dyn Pet           =>      (address, @vtable of Dog for Pet)
//! ```
//!
//! What the type no longer says, the pointer carries as its *metadata*. The size, the alignment
//! and even the offset of a last field are worked out from that.

use base::bug;
use base::target::POINTER_SIZE;
use mir::unit::unsized_parts;
use types::layout::{FieldLayout, VTABLE_ALIGN, VTABLE_SIZE};
use types::{PointerTarget, Ty, TyKind};

use super::FunctionEmitter;
use super::places::array_length;
use super::values::{Form, Typed};
use crate::builder::{Binary, Promise, Type, Unary, Value};

impl FunctionEmitter<'_> {
    /// Gives a pointer its metadata. In a smart pointer, the field that changes type gets it.
    pub(super) fn unsize(&self, from: Typed, to: Ty) -> Typed {
        if to.pointee().is_some() {
            return Typed { ty: to, form: Form::Pair(from.first(), self.new_metadata(from, to)) };
        }
        let fields = (0..).zip(self.fields(to)).map(|(index, &FieldLayout { ty, .. })| {
            let field = self.load(self.field(from, 0, index));
            let is_unchanged = field.ty == ty || self.unit.layout(ty).is_zero_sized();
            if is_unchanged { Typed { ty, ..field } } else { self.unsize(field, ty) }
        });
        self.combine(to, 0, &fields.collect::<Vec<_>>())
    }

    fn new_metadata(&self, pointer: Typed, to: Ty) -> Value {
        let mut field_types = |ty| self.fields(ty).iter().map(|field| field.ty).collect();
        let (from, to) = unsized_parts(pointer.ty, to, &mut field_types);
        match (pointer.metadata(), to.kind()) {
            (None, TyKind::Slice(_)) => Value::usize(array_length(from)),
            (None, TyKind::Dyn(bounds, _)) => {
                self.shared.address_of(PointerTarget::VTable(from, bounds))
            }
            (None, _) => bug!("`{from}` cannot be unsized to `{to}`"),
            (Some(old), _) => match self.unit.upcasts.get(&(from, to)) {
                Some(&slot) => self.vtable_word(old, slot, Type::Pointer),
                None => old,
            },
        }
    }

    pub(super) fn vtable_word(&self, vtable: Value, slot: u64, ty: Type) -> Value {
        let at = self.builder.offset(vtable, slot * POINTER_SIZE);
        let word = self.builder.load_word(ty, at);
        self.builder.promise(word, Promise::Invariant);
        word
    }

    pub(super) fn size_of(&self, ty: Ty, metadata: Option<Value>) -> Value {
        let builder = self.builder;
        let Some(extra) = metadata else { return Value::usize(self.unit.layout(ty).size) };
        match ty.kind() {
            TyKind::Str => extra,
            TyKind::Slice(element) => {
                builder.binary(Binary::Mul, extra, self.size_of(element, None))
            }
            TyKind::Dyn(..) => self.vtable_word(extra, VTABLE_SIZE, Type::USIZE),
            // The only other type that can be unsized is a struct, which ends where its tail does.
            _ => {
                let tail_size = self.size_of(self.tail(ty).ty, metadata);
                let end = builder.binary(Binary::Add, self.tail_offset(ty, extra), tail_size);
                self.round_up(end, self.align_of(ty, metadata))
            }
        }
    }

    pub(super) fn align_of(&self, ty: Ty, metadata: Option<Value>) -> Value {
        let least = Value::usize(self.unit.layout(ty).align);
        match (metadata, ty.kind()) {
            (None, _) | (_, TyKind::Str | TyKind::Slice(_)) => least,
            (Some(vtable), TyKind::Dyn(..)) => self.vtable_word(vtable, VTABLE_ALIGN, Type::USIZE),
            (Some(extra), _) => self.ordered(least, self.tail_align(ty, extra)).1,
        }
    }

    /// Where the last field of an unsized struct starts.
    pub(super) fn tail_offset(&self, ty: Ty, metadata: Value) -> Value {
        self.round_up(Value::usize(self.tail(ty).offset), self.tail_align(ty, metadata))
    }

    fn tail_align(&self, ty: Ty, metadata: Value) -> Value {
        let align = self.align_of(self.tail(ty).ty, Some(metadata));
        match self.unit.layout(ty).packed {
            Some(limit) => self.ordered(align, Value::usize(limit)).0,
            None => align,
        }
    }

    /// `(size + align - 1) & -align`, which works because `align` is a power of two.
    fn round_up(&self, size: Value, align: Value) -> Value {
        let builder = self.builder;
        let past =
            builder.binary(Binary::Add, size, builder.binary(Binary::Sub, align, Value::usize(1)));
        builder.binary(Binary::And, past, builder.unary(Unary::Negate, align))
    }

    /// The smaller, and then the larger.
    fn ordered(&self, a: Value, b: Value) -> (Value, Value) {
        let is_less = self.builder.less(a, b);
        (self.builder.select(is_less, a, b), self.builder.select(is_less, b, a))
    }

    fn fields(&self, ty: Ty) -> &[FieldLayout] {
        &self.unit.layout(ty).variants[0].fields
    }

    fn tail(&self, ty: Ty) -> FieldLayout {
        *self.fields(ty).last().expect("an unsized struct has a last field")
    }
}
