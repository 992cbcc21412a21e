//! Paths, types, bounds and generic parameters.

use std::fmt;

use base::Span;
use serde::{Deserialize, Serialize};

use super::{Attribute, Expr, Ident, MacroCall, Mutability, NodeId, Refusal};

/// `a::b::<T>::c`, `::a::b` or `<T as Trait>::c`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub id: NodeId,
    pub qualifier: Option<Box<Qualifier>>,
    /// Starts with `::`.
    pub is_global: bool,
    /// Never empty, but for the prefix of `use {a, b};`. `self`, `Self`, `super`, `crate` and
    /// `$crate` are segments like any other.
    pub segments: Vec<PathSegment>,
    pub span: Span,
}

/// The `<T as Trait>` or `<T>` that starts a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Qualifier {
    pub self_ty: Box<Ty>,
    pub as_trait: Option<Path>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathSegment {
    pub id: NodeId,
    pub ident: Ident,
    pub args: Option<Box<GenericArgs>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericArgs {
    /// `<'a, T, Item = U>`
    Angled { args: Vec<GenericArg>, span: Span },
    /// `(A, B) -> C`
    Parenthesized { inputs: Vec<Ty>, output: Option<Box<Ty>>, span: Span },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericArg {
    Lifetime(Lifetime),
    /// A lone name is parsed as a type, though it may turn out to be a constant.
    Type(Box<Ty>),
    Const(AnonConst),
    /// `Item = T`
    Equals(PathSegment, Box<Ty>),
    /// `Item: Bounds`
    Bounded(PathSegment, Vec<Bound>),
}

/// `'a`, `'_` or `'static`, or a loop's label. The name includes the quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lifetime {
    pub id: NodeId,
    pub ident: Ident,
}

/// An expression that is a body of its own: an array's length, a discriminant, a const argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnonConst {
    pub id: NodeId,
    pub value: Box<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ty {
    pub id: NodeId,
    pub kind: TyKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TyKind {
    Path(Path),
    Reference(Option<Lifetime>, Mutability, Box<Ty>),
    Pointer(Mutability, Box<Ty>),
    Tuple(Vec<Ty>),
    Paren(Box<Ty>),
    Slice(Box<Ty>),
    Array(Box<Ty>, AnonConst),
    FnPointer(Box<FnPointer>),
    Dyn(Vec<Bound>),
    Impl(Vec<Bound>),
    Never,
    /// `_`
    Infer,
    MacroCall(Box<MacroCall>),
    Refused(Refusal),
    Error,
}

/// `for<'a> unsafe extern "C" fn(A, ...) -> B`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FnPointer {
    pub binder: Vec<GenericParam>,
    pub is_unsafe: bool,
    /// The string after `extern`, which is `C` if left out.
    pub abi: Option<Ident>,
    pub inputs: Vec<Ty>,
    /// Those of each input.
    pub attributes: Vec<Vec<Attribute>>,
    pub is_variadic: bool,
    pub output: Option<Box<Ty>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bound {
    Trait(TraitBound),
    Outlives(Lifetime),
    /// `use<'a, T>`
    Use(Vec<GenericArg>, Span),
}

/// `for<'a> Trait<'a>` or `?Sized`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TraitBound {
    pub id: NodeId,
    pub binder: Vec<GenericParam>,
    /// Written with `?`.
    pub is_maybe: bool,
    pub path: Path,
    pub span: Span,
}

/// An item's parameters and its `where` clause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generics {
    pub params: Vec<GenericParam>,
    pub predicates: Vec<WherePredicate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenericParam {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub bounds: Vec<Bound>,
    pub kind: GenericParamKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericParamKind {
    Lifetime,
    Type { default: Option<Box<Ty>> },
    Const { ty: Box<Ty>, default: Option<AnonConst> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WherePredicate {
    pub id: NodeId,
    pub kind: WherePredicateKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WherePredicateKind {
    /// `for<'a> T: Bounds`
    Type { binder: Vec<GenericParam>, ty: Box<Ty>, bounds: Vec<Bound> },
    /// `'a: 'b + 'c`
    Lifetime { lifetime: Lifetime, bounds: Vec<Bound> },
}

impl Ty {
    pub fn new(kind: TyKind, span: Span) -> Box<Ty> {
        Box::new(Ty { id: NodeId::UNASSIGNED, kind, span })
    }
}

impl PathSegment {
    pub fn new(ident: Ident, args: Option<GenericArgs>) -> PathSegment {
        PathSegment { id: NodeId::UNASSIGNED, ident, args: args.map(Box::new) }
    }
}

impl Path {
    pub fn from_ident(ident: Ident) -> Path {
        let segments = vec![PathSegment::new(ident, None)];
        Path {
            id: NodeId::UNASSIGNED,
            qualifier: None,
            is_global: false,
            segments,
            span: ident.span,
        }
    }

    /// The name that this path is, if it is nothing more.
    pub fn as_ident(&self) -> Option<Ident> {
        let [only] = self.segments.as_slice() else { return None };
        (self.qualifier.is_none() && !self.is_global && only.args.is_none()).then_some(only.ident)
    }
}

/// The names of the segments, without generic arguments.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> =
            self.segments.iter().map(|segment| segment.ident.name.as_str()).collect();
        write!(f, "{}{}", if self.is_global { "::" } else { "" }, names.join("::"))
    }
}

impl Bound {
    pub fn span(&self) -> Span {
        match self {
            Bound::Trait(bound) => bound.span,
            Bound::Outlives(lifetime) => lifetime.ident.span,
            Bound::Use(_, span) => *span,
        }
    }
}
