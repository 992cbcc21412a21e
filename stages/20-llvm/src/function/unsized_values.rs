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
use inkwell::IntPredicate::ULT;
use inkwell::values::InstructionOpcode as Opcode;
use mir::unit::unsized_parts;
use types::layout::{FieldLayout, VTABLE_ALIGN, VTABLE_SIZE};
use types::{PointerTarget, Ty, TyKind};

use super::FunctionEmitter;
use super::places::array_length;
use super::values::{Form, Typed};
use crate::builder::{Access, Type, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    /// Gives a pointer its metadata. In a smart pointer, the field that changes type gets it.
    pub(super) fn unsize(&self, from: Typed<'ll>, to: Ty) -> Typed<'ll> {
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

    fn new_metadata(&self, pointer: Typed<'ll>, to: Ty) -> Value<'ll> {
        let mut field_types = |ty| self.fields(ty).iter().map(|field| field.ty).collect();
        let (from, to) = unsized_parts(pointer.ty, to, &mut field_types);
        match (pointer.metadata(), to.kind()) {
            (None, TyKind::Slice(_)) => self.llvm.usize(array_length(from)),
            (None, TyKind::Dyn(bounds, _)) => {
                self.shared.address_of(PointerTarget::VTable(from, bounds))
            }
            (None, _) => bug!("`{from}` cannot be unsized to `{to}`"),
            (Some(old), _) => match self.unit.upcasts.get(&(from, to)) {
                Some(&slot) => self.vtable_word(old, slot, self.llvm.pointer_type()),
                None => old,
            },
        }
    }

    pub(super) fn vtable_word(&self, vtable: Value<'ll>, slot: u64, ty: Type<'ll>) -> Value<'ll> {
        let at = self.llvm.offset(vtable, slot * POINTER_SIZE);
        let word = self.llvm.load(ty, at, POINTER_SIZE, Access::Plain);
        self.llvm.promise(word, "invariant.load", &[]);
        word
    }

    pub(super) fn size_of(&self, ty: Ty, metadata: Option<Value<'ll>>) -> Value<'ll> {
        let llvm = self.llvm;
        let Some(extra) = metadata else { return llvm.usize(self.unit.layout(ty).size) };
        match ty.kind() {
            TyKind::Str => extra,
            TyKind::Slice(element) => llvm.binary(Opcode::Mul, extra, self.size_of(element, None)),
            TyKind::Dyn(..) => self.vtable_word(extra, VTABLE_SIZE, llvm.usize_type()),
            // The only other type that can be unsized is a struct, which ends where its tail does.
            _ => {
                let tail_size = self.size_of(self.tail(ty).ty, metadata);
                let end = llvm.binary(Opcode::Add, self.tail_offset(ty, extra), tail_size);
                self.round_up(end, self.align_of(ty, metadata))
            }
        }
    }

    pub(super) fn align_of(&self, ty: Ty, metadata: Option<Value<'ll>>) -> Value<'ll> {
        let least = self.llvm.usize(self.unit.layout(ty).align);
        match (metadata, ty.kind()) {
            (None, _) | (_, TyKind::Str | TyKind::Slice(_)) => least,
            (Some(vtable), TyKind::Dyn(..)) => {
                self.vtable_word(vtable, VTABLE_ALIGN, self.llvm.usize_type())
            }
            (Some(extra), _) => self.ordered(least, self.tail_align(ty, extra)).1,
        }
    }

    /// Where the last field of an unsized struct starts.
    pub(super) fn tail_offset(&self, ty: Ty, metadata: Value<'ll>) -> Value<'ll> {
        self.round_up(self.llvm.usize(self.tail(ty).offset), self.tail_align(ty, metadata))
    }

    fn tail_align(&self, ty: Ty, metadata: Value<'ll>) -> Value<'ll> {
        let align = self.align_of(self.tail(ty).ty, Some(metadata));
        match self.unit.layout(ty).packed {
            Some(limit) => self.ordered(align, self.llvm.usize(limit)).0,
            None => align,
        }
    }

    /// `(size + align - 1) & -align`, which works because `align` is a power of two.
    fn round_up(&self, size: Value<'ll>, align: Value<'ll>) -> Value<'ll> {
        let llvm = self.llvm;
        let past = llvm.binary(Opcode::Add, size, llvm.binary(Opcode::Sub, align, llvm.usize(1)));
        llvm.binary(Opcode::And, past, llvm.negate(align))
    }

    /// The smaller, and then the larger.
    fn ordered(&self, a: Value<'ll>, b: Value<'ll>) -> (Value<'ll>, Value<'ll>) {
        let is_less = self.llvm.compare(ULT, a, b);
        (self.llvm.select(is_less, a, b), self.llvm.select(is_less, b, a))
    }

    fn fields(&self, ty: Ty) -> &[FieldLayout] {
        &self.unit.layout(ty).variants[0].fields
    }

    fn tail(&self, ty: Ty) -> FieldLayout {
        *self.fields(ty).last().expect("an unsized struct has a last field")
    }
}
