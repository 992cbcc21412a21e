//! Constants: those inside types, and the memory that evaluating a `const` produces.

use base::{DefId, Interned, internable};
use serde::{Deserialize, Serialize};

use crate::{Binder, DynTy, GenericArgs, Instance, Param, Ty};

/// A constant inside a type: an array's length or a const argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Const(Interned<ConstKind>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ConstKind {
    /// The bits of an integer, a `bool` or a `char` of this type.
    Value(Ty, u128),
    Param(Param),
    /// A constant that has not been run yet. Normalization runs it.
    Unevaluated(DefId),
    Infer(u32),
    Error,
}

internable!(ConstKind, Allocation);

impl Const {
    pub fn new(kind: ConstKind) -> Const {
        Const(Interned::new(kind))
    }

    pub fn usize(value: u64) -> Const {
        Const::new(ConstKind::Value(Ty::usize(), value.into()))
    }

    pub fn kind(self) -> ConstKind {
        *self.0
    }

    /// The value of an array length, if it is known.
    pub fn as_usize(self) -> Option<u64> {
        let ConstKind::Value(_, bits) = self.kind() else { return None };
        u64::try_from(bits).ok()
    }
}

/// A constant that can be evaluated: a `const` item (a trait's is resolved to its impl's), an
/// anonymous constant, a `const` block, or the numbered promoted constant of any body.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ConstId {
    pub def: DefId,
    pub args: GenericArgs,
    pub promoted: Option<u32>,
}

/// This is how the key of a query is shown, as in the path of a cycle.
impl std::fmt::Debug for ConstId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.def)?;
        if !self.args.is_empty() {
            write!(f, ", {:?}", self.args)?;
        }
        if let Some(number) = self.promoted {
            write!(f, ", promoted[{number}]")?;
        }
        Ok(())
    }
}

impl query::Key for ConstId {
    fn def(&self) -> Option<DefId> {
        Some(self.def)
    }
}

/// Memory whose contents are known at compile time. The value of a constant is the allocation
/// that holds its bytes.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Allocation {
    /// Padding is zero.
    pub bytes: Vec<u8>,
    pub align: u64,
    /// The offset of each pointer, in order, and what it points into. The pointer's own bytes
    /// hold an offset into that target.
    pub pointers: Vec<(u64, PointerTarget)>,
    /// Set on memory that a `static mut` points to and may write: the static and a number. It
    /// keeps two such allocations apart even when their contents are equal.
    pub mutable_in: Option<(DefId, u32)>,
}

pub type AllocId = Interned<Allocation>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PointerTarget {
    Memory(AllocId),
    /// Kept as a name, so that statics can point to each other.
    Static(DefId),
    Function(Instance),
    /// The vtable of a type for the bounds of a `dyn`.
    VTable(Ty, Binder<DynTy>),
}

impl Allocation {
    /// The bytes as the string literal of type `ty` that they came from.
    pub fn literal(&self, ty: Ty) -> String {
        if ty.pointee().unwrap_or(ty).kind() == crate::TyKind::Str {
            format!("{:?}", String::from_utf8_lossy(&self.bytes))
        } else {
            format!("b\"{}\"", self.bytes.escape_ascii())
        }
    }

    /// Read-only bytes with no pointers, such as a string literal's.
    pub fn of_bytes(bytes: &[u8]) -> AllocId {
        Interned::new(Allocation {
            bytes: bytes.to_vec(),
            align: 1,
            pointers: vec![],
            mutable_in: None,
        })
    }
}

/// A constant taken apart by its type, which is the form a pattern needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueTree {
    /// The bits of an integer, a float, a `bool`, a `char` or a raw pointer.
    Leaf(u128),
    /// The fields of a struct, a tuple or an enum's variant, or the elements of an array, a slice
    /// or a `str`. A reference is the tree of what it points to.
    Branch { variant: u32, fields: Vec<ValueTree> },
}
