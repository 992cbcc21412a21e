//! How a type lies in memory, and what a `dyn` pointer's vtable holds.
//!
//! The interpreter and the back end read the same layouts. That is why the bytes of a constant,
//! computed by one, can be handed to the other as they are.

use std::fmt;
use std::sync::Arc;

use base::target::POINTER_SIZE;
use base::{DefId, Few, few};
use serde::{Deserialize, Serialize};

use crate::fn_abi::{CallShape, FnAbi};
use crate::{Binder, DynTy, GenericArgs, Instance, Ty, TypingEnv};

query::queries! {
    pub trait LayoutQueries;

    /// The layout of a normalized type. Reports nothing: the asker knows where to point.
    fn layout_of(env: TypingEnv, ty: Ty) -> Result<Arc<Layout>, LayoutError>,
        on_cycle = Err(LayoutError::Reported);
    /// The words of the vtable that makes `ty` a `dyn` with these bounds.
    fn vtable_entries(ty: Ty, bounds: Binder<DynTy>) -> Arc<[VTableEntry]>;
    /// Which word of its receiver's vtable an `Instance::Virtual` calls.
    fn vtable_method_slot(method: DefId, args: GenericArgs) -> u64;
    /// For a cast between two `dyn` types, the word of the old vtable that points to the new one.
    /// `None` if the old one will do.
    fn vtable_upcast_slot(from: Ty, to: Ty) -> Option<u64>;
    /// How a call passes its arguments and its result. Its types are monomorphic.
    fn fn_abi(call: CallShape) -> Arc<FnAbi>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LayoutError {
    /// It depends on this generic type.
    Unknown(Ty),
    TooBig(Ty),
    /// The type is wrong, and an error has said so.
    Reported,
}

/// Sizes and offsets are in bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// For an unsized type, the least that a value can take.
    pub size: u64,
    /// For a type that ends in a `dyn`, the least that a value can need.
    pub align: u64,
    pub is_sized: bool,
    /// No value of the type can exist.
    pub uninhabited: bool,
    pub shape: Shape,
    /// Every type but an enum has exactly one.
    pub variants: Vec<VariantLayout>,
    pub tagging: Tagging,
    /// The scalar inside with the most spare values, for an enclosing enum to use.
    pub niche: Option<ScalarAt>,
    /// The `n` of `repr(packed(n))`, which also limits the alignment of an unsized tail.
    pub packed: Option<u64>,
}

/// Whether a value can travel in registers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Scalar(Scalar),
    /// The first is at offset 0, and the second at [`Scalar::offset_after`] it.
    Pair(Scalar, Scalar),
    /// Everything else, types of size zero too.
    Memory,
}

/// One machine value, and the bit patterns that it may hold: `first..=last`, which may wrap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scalar {
    pub kind: ScalarKind,
    pub size: u64,
    pub first: u128,
    pub last: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScalarKind {
    Unsigned,
    Signed,
    Float,
    Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScalarAt {
    pub offset: u64,
    pub scalar: Scalar,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VariantLayout {
    /// In the order of the source. Arrays and pointers have none.
    pub fields: Vec<FieldLayout>,
    /// Truncated to the enum's `discriminant_ty`.
    pub discriminant: u128,
    pub uninhabited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldLayout {
    pub ty: Ty,
    /// From the start of the whole value. A tail that ends in a `dyn` must still be rounded up to
    /// the alignment in its vtable.
    pub offset: u64,
}

/// How a value says which variant it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tagging {
    /// It can only be this one.
    Single(u32),
    /// The tag holds the discriminant, truncated to the tag's size.
    Direct(ScalarAt),
    /// The tag is part of a field of the variant `untagged`. Values that the field never holds,
    /// counting from `first_tag`, stand for the variants `first_variant..=last_variant`.
    Niche { tag: ScalarAt, untagged: u32, first_variant: u32, last_variant: u32, first_tag: u128 },
}

/// One word of a vtable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum VTableEntry {
    /// A size or an alignment.
    Number(u64),
    /// A method, or drop glue. It takes the thin pointer as its first argument.
    Function(Instance),
    /// The same type's vtable for a supertrait.
    Supertrait(Binder<DynTy>),
    /// Null: there is nothing to drop, or the method's `where` clause does not hold.
    Vacant,
}

/// The words that every vtable starts with.
pub const VTABLE_DROP: u64 = 0;
pub const VTABLE_SIZE: u64 = 1;
pub const VTABLE_ALIGN: u64 = 2;

impl Layout {
    pub fn is_zero_sized(&self) -> bool {
        self.is_sized && self.size == 0
    }

    /// Whether a value is one or two scalars, which need no memory.
    pub fn fits_in_registers(&self) -> bool {
        !matches!(self.shape, Shape::Memory)
    }

    /// Whether a value has bytes that cannot be held in registers.
    pub fn needs_memory(&self) -> bool {
        !self.fits_in_registers() && !self.is_zero_sized()
    }

    /// The scalars of a value that fits in registers, each with its offset. Any other has none.
    pub fn scalars(&self) -> Few<(u64, Scalar)> {
        match self.shape {
            Shape::Scalar(only) => few![(0, only)],
            Shape::Pair(first, second) => few![(0, first), (second.offset_after(first), second)],
            Shape::Memory => few![],
        }
    }

    pub fn field(&self, variant: u32, index: u32) -> FieldLayout {
        self.variants[variant as usize].fields[index as usize]
    }

    /// What must be written, and where, to make a value this variant. `None` if nothing.
    pub fn tag_for(&self, variant: u32) -> Option<(ScalarAt, u128)> {
        let (tag, bits) = match self.tagging {
            Tagging::Single(_) => return None,
            Tagging::Direct(tag) => (tag, self.variants[variant as usize].discriminant),
            Tagging::Niche { untagged, .. } if variant == untagged => return None,
            Tagging::Niche { tag, first_variant, first_tag, .. } => {
                (tag, first_tag.wrapping_add(variant.checked_sub(first_variant)?.into()))
            }
        };
        Some((tag, bits & tag.scalar.mask()))
    }

    /// Where the tag is, if there is one.
    pub fn tag(&self) -> Option<ScalarAt> {
        match self.tagging {
            Tagging::Single(_) => None,
            Tagging::Direct(tag) | Tagging::Niche { tag, .. } => Some(tag),
        }
    }

    /// The variant of a value whose tag holds `bits`. `None` if no variant has that tag.
    pub fn variant_with_tag(&self, bits: u128) -> Option<u32> {
        let has_tag = |&variant: &u32| self.tag_for(variant).is_some_and(|(_, tag)| tag == bits);
        match self.tagging {
            Tagging::Single(variant) => Some(variant),
            Tagging::Direct(_) => (0..self.variants.len() as u32).find(has_tag),
            Tagging::Niche { untagged, first_variant, last_variant, .. } => {
                (first_variant..=last_variant).find(has_tag).or(Some(untagged))
            }
        }
    }
}

impl Scalar {
    /// A scalar that may hold any bits.
    pub fn any(kind: ScalarKind, size: u64) -> Scalar {
        Scalar { kind, size, first: 0, last: u128::MAX >> (128 - 8 * size) }
    }

    pub fn pointer() -> Scalar {
        Scalar::any(ScalarKind::Pointer, POINTER_SIZE)
    }

    pub fn unrestricted(self) -> Scalar {
        Scalar::any(self.kind, self.size)
    }

    /// All of its bits set.
    pub fn mask(self) -> u128 {
        self.unrestricted().last
    }

    /// How many bit patterns it never holds.
    pub fn spare_values(self) -> u128 {
        self.first.wrapping_sub(self.last).wrapping_sub(1) & self.mask()
    }

    /// Whether zero is outside its range.
    pub fn is_never_zero(self) -> bool {
        0 < self.first && self.first <= self.last
    }

    pub fn is_bool(self) -> bool {
        self == Scalar { kind: ScalarKind::Unsigned, size: 1, first: 0, last: 1 }
    }

    /// Where this scalar lies as the second of a pair.
    pub fn offset_after(self, first: Scalar) -> u64 {
        first.size.next_multiple_of(self.size)
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LayoutError::Unknown(ty) => write!(f, "the size of `{ty}` is not known here"),
            LayoutError::TooBig(ty) => write!(f, "a value of type `{ty}` is too big for memory"),
            LayoutError::Reported => write!(f, "a type with an error in it has no layout"),
        }
    }
}
