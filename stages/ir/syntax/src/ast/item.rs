//! Items: what modules, traits, impls and extern blocks are made of.
//!
//! The grammar lets any item stand in any of those places. Validation then removes, with a better
//! message than a parser could give, a struct in a trait or a function with no body in a module.

use base::Span;
use serde::{Deserialize, Serialize};

use super::{
    AnonConst, Attribute, Block, Bound, Expr, Generics, Ident, MacroCall, Mutability, NodeId, Pat,
    PatKind, Path, Refusal, Ty,
};
use crate::token::TokenStream;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    /// An impl, a `use`, an extern block and a macro call have an empty name, at their start.
    pub name: Ident,
    pub kind: ItemKind,
    pub span: Span,
    /// What it was parsed from, after its outer attributes, if a procedural macro may want that.
    #[serde(skip)]
    pub tokens: Option<TokenStream>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemKind {
    Fn(Box<Function>),
    Struct(Generics, Fields),
    Union(Generics, Fields),
    Enum(Generics, Vec<Variant>),
    Trait(Box<Trait>),
    Impl(Box<Impl>),
    /// `type Name<T>: Bounds = Ty;`
    TypeAlias {
        generics: Generics,
        bounds: Vec<Bound>,
        ty: Option<Box<Ty>>,
    },
    /// Its name may be `_`.
    Const {
        ty: Box<Ty>,
        value: Option<Box<Expr>>,
    },
    Static {
        safety: Safety,
        mutability: Mutability,
        ty: Box<Ty>,
        value: Option<Box<Expr>>,
    },
    /// `mod name;` has no items until expansion loads its file.
    Module {
        is_inline: bool,
        items: Vec<Item>,
    },
    Use(UseTree),
    /// `extern crate original as name;`
    ExternCrate {
        original: Ident,
    },
    ExternBlock {
        is_unsafe: bool,
        abi: Ident,
        items: Vec<Item>,
    },
    MacroRules(TokenStream),
    MacroCall(Box<MacroCall>),
    Refused(Refusal),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Visibility {
    /// Nothing was written.
    Inherited,
    Public(Span),
    /// `pub(crate)`, `pub(self)`, `pub(super)` or `pub(in path)`.
    Restricted(Box<Path>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Safety {
    /// Nothing was written: safe, except in an extern block.
    Default,
    Safe,
    Unsafe,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub header: FnHeader,
    pub generics: Generics,
    /// `&mut self` is parsed as `self: &mut Self`, and so on.
    pub params: Vec<Param>,
    /// Ends in `...`.
    pub is_variadic: bool,
    pub output: Option<Box<Ty>>,
    pub body: Option<Box<Block>>,
    /// From the first keyword to the end of the return type.
    pub signature_span: Span,
}

/// The words before `fn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FnHeader {
    pub is_const: bool,
    pub is_async: bool,
    pub safety: Safety,
    /// The string after `extern`, which is `C` if left out.
    pub abi: Option<Ident>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Param {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub pat: Box<Pat>,
    pub ty: Box<Ty>,
    pub span: Span,
}

/// The fields of a struct, a union or a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fields {
    pub id: NodeId,
    pub shape: Shape,
    pub fields: Vec<FieldDef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    Named,
    Tuple,
    Unit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldDef {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    /// A field of a tuple shape has none.
    pub name: Option<Ident>,
    pub ty: Box<Ty>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    /// Where a `pub` was written, which validation refuses.
    pub visibility_span: Option<Span>,
    pub name: Ident,
    pub fields: Fields,
    pub discriminant: Option<AnonConst>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    pub is_unsafe: bool,
    pub is_auto: bool,
    pub generics: Generics,
    pub supertraits: Vec<Bound>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impl {
    pub is_unsafe: bool,
    /// `impl !Trait for T`
    pub is_negative: bool,
    pub generics: Generics,
    pub of_trait: Option<Path>,
    pub self_ty: Box<Ty>,
    pub items: Vec<Item>,
}

/// `prefix`, `prefix as name`, `prefix::*` or `prefix::{trees}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UseTree {
    pub id: NodeId,
    pub prefix: Path,
    pub kind: UseTreeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum UseTreeKind {
    /// The new name may be `_`.
    Single {
        rename: Option<Ident>,
    },
    Glob,
    Nested(Vec<UseTree>),
}

impl Visibility {
    /// Where it is written, if it is.
    pub fn span(&self) -> Option<Span> {
        match self {
            Visibility::Inherited => None,
            Visibility::Public(span) => Some(*span),
            Visibility::Restricted(path) => Some(path.span),
        }
    }
}

impl Param {
    pub fn is_self(&self) -> bool {
        matches!(self.pat.kind, PatKind::Binding { name, .. } if name.name == "self")
    }
}

impl Function {
    pub fn has_self(&self) -> bool {
        self.params.first().is_some_and(Param::is_self)
    }
}

impl ItemKind {
    pub fn generics(&self) -> Option<&Generics> {
        match self {
            ItemKind::Fn(function) => Some(&function.generics),
            ItemKind::Trait(definition) => Some(&definition.generics),
            ItemKind::Impl(block) => Some(&block.generics),
            ItemKind::Struct(generics, _)
            | ItemKind::Union(generics, _)
            | ItemKind::Enum(generics, _)
            | ItemKind::TypeAlias { generics, .. } => Some(generics),
            ItemKind::Const { .. }
            | ItemKind::Static { .. }
            | ItemKind::Module { .. }
            | ItemKind::Use(_)
            | ItemKind::ExternCrate { .. }
            | ItemKind::ExternBlock { .. }
            | ItemKind::MacroRules(_)
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => None,
        }
    }

    /// What to call this kind of item in a message.
    pub fn describe(&self) -> &'static str {
        match self {
            ItemKind::Fn(_) => "a function",
            ItemKind::Struct(..) => "a struct",
            ItemKind::Union(..) => "a union",
            ItemKind::Enum(..) => "an enum",
            ItemKind::Trait(_) => "a trait",
            ItemKind::Impl(_) => "an impl",
            ItemKind::TypeAlias { .. } => "a type alias",
            ItemKind::Const { .. } => "a constant",
            ItemKind::Static { .. } => "a static",
            ItemKind::Module { .. } => "a module",
            ItemKind::Use(_) => "an import",
            ItemKind::ExternCrate { .. } => "an `extern crate`",
            ItemKind::ExternBlock { .. } => "an extern block",
            ItemKind::MacroRules(_) => "a macro definition",
            ItemKind::MacroCall(_) => "a macro call",
            ItemKind::Refused(_) => "an item",
        }
    }
}
