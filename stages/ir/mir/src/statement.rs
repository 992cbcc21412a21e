//! Statements, and the places, operands and values that they are made of.

use base::{DefId, Origin, Symbol};
use hir::intrinsic::IntegerOp;
use serde::{Deserialize, Serialize};
use types::{
    AllocId, Const, ConstId, GenericArgs, List, Mutability, PointerCoercion, Ty, Variance,
};

use crate::{Local, SourceScope};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub kind: StatementKind,
    pub origin: Origin,
    pub scope: SourceScope,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StatementKind {
    /// The place never overlaps an operand of an aggregate, and its old value is not dropped.
    Assign(Place, Rvalue),
    /// The local gets fresh, uninitialised memory. One with no markers is live throughout.
    StorageLive(Local),
    StorageDead(Local),
    /// Does nothing, but the place must be usable: the scrutinee of a `match` or `let _`.
    PlaceMention(Place),
    /// Does nothing, but the place's type must be related to the one that is written at the
    /// statement's origin. Only the borrow checker sees one.
    AscribeUserType(Place, Variance),
    Nop,
}

/// A location in memory: a local, and a path into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub local: Local,
    pub projection: List<Projection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Projection {
    /// Through a reference, a raw pointer or a `Box`.
    Deref,
    /// A field of a tuple, a closure, a future, a struct, a union or a downcast enum, and its type.
    Field(u32, Ty),
    /// An element of an array or a slice. The bounds have been checked already.
    Index(Local),
    /// Element `offset`, or with `from_end`, element `len - offset`. Made by a slice pattern, which
    /// has shown that a slice has `min_length` elements. For an array that is 0: its type says.
    ConstantIndex { offset: u64, from_end: bool, min_length: u64 },
    /// All but the first `from` and the last `to` elements. Part of an array is an array.
    Subslice { from: u64, to: u64 },
    /// An enum seen as one variant, given by its position and name. Only a field may follow.
    Downcast(u32, Symbol),
}

impl Projection {
    /// Element `offset` of an array.
    pub fn array_element(offset: u64) -> Projection {
        Projection::ConstantIndex { offset, from_end: false, min_length: 0 }
    }

    /// The elements that this step of a pattern takes from `array`, if that has a known length.
    pub fn elements_of(self, array: Ty) -> Option<std::ops::Range<u64>> {
        let types::TyKind::Array(_, length) = array.kind() else { return None };
        match self {
            Projection::ConstantIndex { offset, from_end: false, .. } => Some(offset..offset + 1),
            Projection::Subslice { from, to } => Some(from..length.as_usize()? - to),
            Projection::ConstantIndex { from_end: true, .. }
            | Projection::Deref
            | Projection::Field(..)
            | Projection::Index(_)
            | Projection::Downcast(..) => None,
        }
    }
}

types::list_element!(Projection);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operand {
    Copy(Place),
    /// Leaves the place uninitialised.
    Move(Place),
    Constant(Constant),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constant {
    pub ty: Ty,
    pub kind: ConstantKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConstantKind {
    /// The bits of an integer, a float, a `bool` or a `char`.
    Scalar(u128),
    /// `()`, or a function, which its type names.
    ZeroSized,
    /// A reference to these bytes: `&str`, `&[u8]`, `&CStr`, or the thin `&[u8; N]`.
    Bytes(AllocId),
    /// A pointer to a static.
    Static(DefId),
    /// A const parameter, or after substitution its value.
    Generic(Const),
    /// A constant that is evaluated once the generic arguments are known.
    Unevaluated(ConstId),
    /// The result of evaluation: the memory that holds the value.
    Evaluated(AllocId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rvalue {
    Use(Operand),
    /// `[operand; length]`.
    Repeat(Operand, Const),
    Ref(BorrowKind, Place),
    RawPtr(Mutability, Place),
    /// The length of an array or a slice.
    Len(Place),
    Cast(CastKind, Operand, Ty),
    Binary(BinOp, Operand, Operand),
    Unary(UnOp, Operand),
    /// An enum's discriminant, as its `discriminant_ty`. Not the tag that is stored.
    Discriminant(Place),
    Aggregate(AggregateKind, Vec<Operand>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BorrowKind {
    Shared,
    Mut {
        two_phase: bool,
    },
    /// Keeps the place itself from changing, as a guard must not change what was matched. Only
    /// the borrow checker sees one.
    Fake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CastKind {
    /// From an integer, a `bool` or a `char`, to an integer or a `char`.
    IntToInt,
    IntToFloat,
    /// Saturates, and takes NaN to 0.
    FloatToInt,
    FloatToFloat,
    /// From a raw pointer or a function pointer to a raw pointer. May drop a length or a vtable.
    PtrToPtr,
    /// From a thin raw pointer or a function pointer.
    PtrToInt,
    IntToPtr,
    Coercion(PointerCoercion),
}

/// Arithmetic wraps, and a shift uses only the low bits of its right side, which may be any
/// integer type. Dividing by zero, or `MIN` by -1, is undefined: an `Assert` comes first.
/// Comparisons work on every scalar, wide raw pointers too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// Gives `(T, bool)`: the wrapped result, and whether it wrapped.
    AddWithOverflow,
    SubWithOverflow,
    MulWithOverflow,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnOp {
    Not,
    Neg,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AggregateKind {
    Tuple,
    /// With the type of an element.
    Array(Ty),
    /// A struct, or the variant at this position in an enum.
    Adt(DefId, GenericArgs, u32),
    /// A union, with the field that its one operand initialises.
    Union(DefId, GenericArgs, u32),
    Closure(DefId, GenericArgs),
    /// A future that has not started: its captures, and then its state. Its other fields stay empty.
    Coroutine(DefId, GenericArgs),
}

impl From<Local> for Place {
    fn from(local: Local) -> Place {
        Place { local, projection: List::empty() }
    }
}

impl Place {
    pub fn project(self, step: Projection) -> Place {
        Place { local: self.local, projection: self.projection.iter().chain([step]).collect() }
    }

    pub fn deref(self) -> Place {
        self.project(Projection::Deref)
    }

    pub fn field(self, index: usize, ty: Ty) -> Place {
        self.project(Projection::Field(index as u32, ty))
    }

    /// The local, if the place is all of it.
    pub fn as_local(self) -> Option<Local> {
        self.projection.is_empty().then_some(self.local)
    }

    /// Whether the place lies behind a pointer, and so outside its local.
    pub fn is_indirect(self) -> bool {
        self.projection.contains(&Projection::Deref)
    }
}

impl Operand {
    pub fn scalar(ty: Ty, bits: u128) -> Operand {
        Operand::Constant(Constant { ty, kind: ConstantKind::Scalar(bits) })
    }

    pub fn zero_sized(ty: Ty) -> Operand {
        Operand::Constant(Constant { ty, kind: ConstantKind::ZeroSized })
    }

    pub fn function(def: DefId, args: GenericArgs) -> Operand {
        Operand::zero_sized(Ty::new(types::TyKind::FnDef(def, args)))
    }

    pub fn place(self) -> Option<Place> {
        match self {
            Operand::Copy(place) | Operand::Move(place) => Some(place),
            Operand::Constant(_) => None,
        }
    }
}

impl From<IntegerOp> for BinOp {
    fn from(intrinsic: IntegerOp) -> BinOp {
        match intrinsic {
            IntegerOp::WrappingAdd => BinOp::Add,
            IntegerOp::WrappingSub => BinOp::Sub,
            IntegerOp::WrappingMul => BinOp::Mul,
            IntegerOp::WrappingShl => BinOp::Shl,
            IntegerOp::WrappingShr => BinOp::Shr,
            IntegerOp::AddWithOverflow => BinOp::AddWithOverflow,
            IntegerOp::SubWithOverflow => BinOp::SubWithOverflow,
            IntegerOp::MulWithOverflow => BinOp::MulWithOverflow,
            IntegerOp::UncheckedDiv => BinOp::Div,
            IntegerOp::UncheckedRem => BinOp::Rem,
        }
    }
}

impl BinOp {
    pub fn is_comparison(self) -> bool {
        matches!(self, BinOp::Eq | BinOp::Ne | BinOp::Lt | BinOp::Le | BinOp::Gt | BinOp::Ge)
    }

    pub fn reports_overflow(self) -> bool {
        matches!(self, BinOp::AddWithOverflow | BinOp::SubWithOverflow | BinOp::MulWithOverflow)
    }
}
