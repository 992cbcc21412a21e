//! Types, paths and bounds as they were written, with their names resolved.
//!
//! Lowering has already applied the elision rules. In a signature every lifetime is spelled out,
//! even the hidden one in `Formatter`, and `impl Trait` in an argument is a type parameter.

use base::{DefId, HirId, Symbol};
use serde::{Deserialize, Serialize};

use crate::{LangItem, Literal, Mutability, Res};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ty {
    pub id: HirId,
    pub kind: TyKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TyKind {
    Path(QPath),
    Ref(Lifetime, Mutability, Box<Ty>),
    RawPtr(Mutability, Box<Ty>),
    Slice(Box<Ty>),
    Array(Box<Ty>, ConstArg),
    Tuple(Vec<Ty>),
    FnPtr(Box<FnPtr>),
    Dyn(Vec<Bound>),
    /// `impl Trait` in a return type. Its bounds are an item of their own, inside the function.
    Opaque(DefId),
    Never,
    /// `_`, or a closure parameter with no annotation.
    Infer,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FnPtr {
    /// Those after `for`, and one for each lifetime elided in the inputs.
    pub bound_lifetimes: Vec<DefId>,
    pub decl: FnDecl,
}

/// A signature: of a function, a function pointer or a closure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FnDecl {
    /// With `self` first, its type written out.
    pub inputs: Vec<Ty>,
    /// `()` if none was written; in a closure, `_`.
    pub output: Ty,
    pub is_unsafe: bool,
    pub abi: Abi,
    pub variadic: bool,
}

/// A calling convention. On Linux all but `Rust` pass values as C does, yet each name makes a type
/// of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Abi {
    Rust,
    C,
    CUnwind,
    System,
    SystemUnwind,
    Cdecl,
    CdeclUnwind,
    SysV64,
    SysV64Unwind,
}

impl Abi {
    /// The convention that `extern "name"` asks for.
    pub fn named(name: &str) -> Option<Abi> {
        use Abi::*;
        let all =
            [Rust, C, CUnwind, System, SystemUnwind, Cdecl, CdeclUnwind, SysV64, SysV64Unwind];
        all.into_iter().find(|abi| abi.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Abi::Rust => "Rust",
            Abi::C => "C",
            Abi::CUnwind => "C-unwind",
            Abi::System => "system",
            Abi::SystemUnwind => "system-unwind",
            Abi::Cdecl => "cdecl",
            Abi::CdeclUnwind => "cdecl-unwind",
            Abi::SysV64 => "sysv64",
            Abi::SysV64Unwind => "sysv64-unwind",
        }
    }

    /// Whether a panic may leave a function that has this convention.
    pub fn can_unwind(self) -> bool {
        !matches!(self, Abi::C | Abi::System | Abi::Cdecl | Abi::SysV64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lifetime {
    Static,
    /// A parameter of an item, or one bound by an enclosing `for<..>`, `fn(..)` or `Fn(..)`.
    Param(DefId),
    /// Elided inside a body, where the borrow checker works it out. Also stands for an error.
    Infer,
}

/// A constant inside a type: an array's length, or the argument of a const parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConstArg {
    pub id: HirId,
    pub kind: ConstArgKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConstArgKind {
    Literal {
        literal: Literal,
        negated: bool,
    },
    /// A const parameter, perhaps in braces.
    Param(DefId),
    /// A `const` item, or any other expression, which has become an anonymous constant.
    Item(DefId),
    Infer,
}

/// A path that may need types to be resolved to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum QPath {
    /// `a::b::C`, or `<T as Trait>::item` with `T` given and the path `Trait::item`.
    Resolved(Option<Box<Ty>>, Path),
    /// `T::item` or `<T>::item`: what `item` means depends on the type.
    TypeRelative(Box<Ty>, Box<PathSegment>),
    /// A library item that a desugaring needs, whatever names are in scope.
    Lang(LangItem),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub res: Res,
    pub segments: Vec<PathSegment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathSegment {
    pub id: HirId,
    pub name: Symbol,
    /// `Fn(A, B) -> C` has become `Fn<(A, B), Output = C>`.
    pub args: Vec<GenericArg>,
    pub constraints: Vec<AssocConstraint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericArg {
    Lifetime(Lifetime),
    Type(Ty),
    Const(ConstArg),
}

/// `Item = u8` or `Item: Copy` among the arguments of a trait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssocConstraint {
    /// The associated type, with its own arguments if it is generic.
    pub item: PathSegment,
    pub kind: AssocConstraintKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AssocConstraintKind {
    Equals(Ty),
    Bounds(Vec<Bound>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bound {
    Trait(TraitBound),
    /// `?Sized`.
    MaybeSized,
    Outlives(Lifetime),
    /// The lifetimes in `use<..>`. The types there must always be all of them.
    Use(Vec<Lifetime>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TraitBound {
    pub id: HirId,
    /// Those after `for`, and one for each lifetime elided in the inputs of `Fn(..)`.
    pub bound_lifetimes: Vec<DefId>,
    pub path: Path,
}

impl Path {
    /// The segment `back` places before the last, if the path is that long.
    pub fn segment_from_end(&self, back: usize) -> Option<&PathSegment> {
        self.segments.iter().rev().nth(back)
    }
}
