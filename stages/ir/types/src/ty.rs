//! What a type is.

use base::{DefId, Interned, Symbol, internable};
use serde::{Deserialize, Serialize};

use crate::summary::Summary;
use crate::{Abi, Const, FloatTy, GenericArg, GenericArgs, IntTy, List, Mutability};

/// An interned type. Two are the same type exactly when they are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ty(Interned<TyData>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "TyKind", into = "TyKind")]
struct TyData {
    kind: TyKind,
    summary: Summary,
}

internable!(TyData);
crate::list_element!(Ty, DefId, DynProjection);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TyKind {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
    Str,
    Never,
    Tuple(List<Ty>),
    Array(Ty, Const),
    Slice(Ty),
    Ref(Region, Mutability, Ty),
    RawPtr(Mutability, Ty),
    /// A struct, an enum or a union.
    Adt(DefId, GenericArgs),
    /// The zero-sized type of one function, or of the constructor of a tuple struct or variant.
    FnDef(DefId, GenericArgs),
    FnPtr(Binder<FnSig>),
    /// See [`ClosureArgs`](crate::ClosureArgs).
    Closure(DefId, GenericArgs),
    /// The future of an `async` body. See [`CoroutineArgs`](crate::CoroutineArgs).
    Coroutine(DefId, GenericArgs),
    Dyn(Binder<DynTy>, Region),
    /// `<T as Trait>::Name`: the associated type, and the trait's arguments followed by its own.
    Projection(DefId, GenericArgs),
    /// The `impl Trait` that a function returns, with that function's arguments.
    Opaque(DefId, GenericArgs),
    Param(Param),
    /// Only while a body is being inferred.
    Infer(InferVar),
    /// Stands for anything, after an error has been reported.
    Error,
}

/// A generic parameter. `index` is its place among the arguments of the item in which it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Param {
    pub index: u32,
    pub name: Symbol,
}

/// A type that is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InferVar {
    pub index: u32,
    pub kind: InferKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum InferKind {
    Any,
    /// The type of a literal such as `1`: some integer type.
    Int,
    /// The type of a literal such as `1.0`.
    Float,
}

/// A lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Region {
    Static,
    Param(Param),
    /// Lifetime number `index` of the [`Binder`] that lies `depth` binders further out.
    Bound {
        depth: u32,
        index: u32,
    },
    /// Only inside a solver that keeps track of lifetimes.
    Var(u32),
    /// Left to the borrow checker, or no longer needed.
    Erased,
}

/// `for<'a, ..> T`: a value that holds for every choice of some lifetimes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Binder<T>(pub T);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FnSig {
    pub inputs: List<Ty>,
    pub output: Ty,
    pub is_unsafe: bool,
    pub abi: Abi,
    pub variadic: bool,
}

/// The bounds of `dyn Trait<A, Name = T> + Send`, each list sorted by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DynTy {
    /// The one trait that is not an auto trait.
    pub principal: Option<DefId>,
    /// Its arguments, without `Self`.
    pub args: GenericArgs,
    pub projections: List<DynProjection>,
    pub auto_traits: List<DefId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DynProjection {
    pub assoc: DefId,
    pub ty: Ty,
}

impl From<TyKind> for TyData {
    fn from(kind: TyKind) -> TyData {
        TyData { kind, summary: Summary::of_kind(kind) }
    }
}

impl From<TyData> for TyKind {
    fn from(data: TyData) -> TyKind {
        data.kind
    }
}

impl From<hir::Primitive> for Ty {
    fn from(primitive: hir::Primitive) -> Ty {
        Ty::new(match primitive {
            hir::Primitive::Bool => TyKind::Bool,
            hir::Primitive::Char => TyKind::Char,
            hir::Primitive::Str => TyKind::Str,
            hir::Primitive::Int(int) => TyKind::Int(int),
            hir::Primitive::Float(float) => TyKind::Float(float),
        })
    }
}

impl Ty {
    pub fn new(mut kind: TyKind) -> Ty {
        // Two types that differ only in how their bound lifetimes are numbered are one type.
        if let TyKind::FnPtr(sig) = &mut kind {
            *sig = sig.canonical();
        } else if let TyKind::Dyn(bounds, _) = &mut kind {
            *bounds = bounds.canonical();
        }
        Ty(Interned::new(kind.into()))
    }

    pub fn kind(self) -> TyKind {
        self.0.kind
    }

    pub(crate) fn summary(self) -> Summary {
        self.0.summary
    }

    pub fn unit() -> Ty {
        Ty::tuple([])
    }

    pub fn bool() -> Ty {
        Ty::new(TyKind::Bool)
    }

    pub fn int(int: IntTy) -> Ty {
        Ty::new(TyKind::Int(int))
    }

    pub fn usize() -> Ty {
        Ty::int(IntTy::Usize)
    }

    pub fn never() -> Ty {
        Ty::new(TyKind::Never)
    }

    pub fn error() -> Ty {
        Ty::new(TyKind::Error)
    }

    /// `&str`, with its lifetime erased.
    pub fn str_ref() -> Ty {
        Ty::new(TyKind::Str).reference(Mutability::Not)
    }

    pub fn tuple(elements: impl IntoIterator<Item = Ty>) -> Ty {
        Ty::new(TyKind::Tuple(List::new(elements)))
    }

    pub fn adt(def: DefId, args: impl IntoIterator<Item = GenericArg>) -> Ty {
        Ty::new(TyKind::Adt(def, List::new(args)))
    }

    /// A reference to this type, with its lifetime erased.
    pub fn reference(self, mutability: Mutability) -> Ty {
        Ty::new(TyKind::Ref(Region::Erased, mutability, self))
    }

    pub fn raw_pointer(self, mutability: Mutability) -> Ty {
        Ty::new(TyKind::RawPtr(mutability, self))
    }

    pub fn is_unit(self) -> bool {
        matches!(self.kind(), TyKind::Tuple(elements) if elements.is_empty())
    }

    pub fn is_never(self) -> bool {
        self.kind() == TyKind::Never
    }

    /// Whether this is a variable that could still become any type.
    pub fn is_unknown(self) -> bool {
        matches!(self.kind(), TyKind::Infer(InferVar { kind: InferKind::Any, .. }))
    }

    pub fn is_integral(self) -> bool {
        matches!(self.kind(), TyKind::Int(_) | TyKind::Infer(InferVar { kind: InferKind::Int, .. }))
    }

    pub fn is_float(self) -> bool {
        use TyKind::{Float, Infer};
        matches!(self.kind(), Float(_) | Infer(InferVar { kind: InferKind::Float, .. }))
    }

    pub fn is_signed(self) -> bool {
        matches!(self.kind(), TyKind::Int(int) if int.is_signed())
    }

    /// Whether a value of this type is an address and nothing more, which no constant can know.
    pub fn is_address(self) -> bool {
        matches!(self.kind(), TyKind::RawPtr(..) | TyKind::FnPtr(_))
    }

    /// Whether the machine compares and computes with this type directly.
    pub fn is_scalar(self) -> bool {
        use TyKind::{Bool, Char, FnPtr, RawPtr};
        self.is_integral()
            || self.is_float()
            || matches!(self.kind(), Bool | Char | RawPtr(..) | FnPtr(_))
    }

    /// The number that `bits` stand for, if this is a float type.
    pub fn float_value(self, bits: u128) -> Option<f64> {
        let TyKind::Float(float) = self.kind() else { return None };
        Some(match float {
            FloatTy::F32 => f32::from_bits(bits as u32).into(),
            FloatTy::F64 => f64::from_bits(bits as u64),
        })
    }

    /// Maps the bits of a scalar to a number that sorts as the values do. For an integer type the
    /// least value gives 0, and the map is its own inverse.
    pub fn sort_key(self, bits: u128) -> u128 {
        if let TyKind::Int(int) = self.kind()
            && int.is_signed()
        {
            return bits ^ (1 << (int.bits() - 1));
        }
        // A float is a sign and a magnitude, so the negative ones must be turned round.
        match self.float_value(bits) {
            Some(value) if value < 0.0 => (!value.to_bits()).into(),
            Some(value) => (value.to_bits() | (1 << 63)).into(),
            None => bits,
        }
    }

    /// What a reference or a raw pointer points to.
    pub fn pointee(self) -> Option<Ty> {
        let (TyKind::Ref(_, _, pointee) | TyKind::RawPtr(_, pointee)) = self.kind() else {
            return None;
        };
        Some(pointee)
    }

    /// The element of an array or a slice.
    pub fn element(self) -> Option<Ty> {
        let (TyKind::Array(element, _) | TyKind::Slice(element)) = self.kind() else { return None };
        Some(element)
    }

    /// The definition and the arguments of a projection or an opaque type. Such an *alias* may be
    /// another name for some other type.
    pub fn as_alias(self) -> Option<(DefId, GenericArgs)> {
        let (TyKind::Projection(def, args) | TyKind::Opaque(def, args)) = self.kind() else {
            return None;
        };
        Some((def, args))
    }
}

impl FnSig {
    /// A safe Rust function.
    pub fn new(inputs: impl IntoIterator<Item = Ty>, output: Ty) -> FnSig {
        let inputs = List::new(inputs);
        FnSig { inputs, output, is_unsafe: false, abi: Abi::Rust, variadic: false }
    }

    /// The inputs, and then the output.
    pub fn types(self) -> impl Iterator<Item = Ty> {
        self.inputs.iter().chain([self.output])
    }
}
