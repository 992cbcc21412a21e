//! Patterns.

use base::Span;
use serde::{Deserialize, Serialize};

use super::{Attribute, Expr, Ident, MacroCall, Mutability, NodeId, Path, Refusal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pat {
    pub id: NodeId,
    pub kind: PatKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatKind {
    /// `_`
    Wildcard,
    /// `..`, which validation allows only where it means something.
    Rest,
    /// `ref mut name @ pattern`. A lone name is parsed as this, though it may be a constant.
    Binding {
        mode: BindingMode,
        name: Ident,
        subpattern: Option<Box<Pat>>,
    },
    /// A literal, or a negated one.
    Literal(Box<Expr>),
    /// Each end is a literal, a negated literal or a path.
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    Path(Path),
    TupleStruct(Path, Vec<Pat>),
    Struct {
        path: Path,
        fields: Vec<FieldPat>,
        has_rest: bool,
    },
    Tuple(Vec<Pat>),
    Slice(Vec<Pat>),
    Reference(Mutability, Box<Pat>),
    Or(Vec<Pat>),
    Paren(Box<Pat>),
    MacroCall(Box<MacroCall>),
    Refused(Refusal),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BindingMode {
    /// `x` or `mut x`
    Value(Mutability),
    /// `ref x` or `ref mut x`
    Ref(Mutability),
}

/// `name: pattern`. The shorthand `ref x` is parsed as `x: ref x`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldPat {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub pat: Box<Pat>,
    pub is_shorthand: bool,
    pub span: Span,
}

impl Pat {
    pub fn new(kind: PatKind, span: Span) -> Box<Pat> {
        Box::new(Pat { id: NodeId::UNASSIGNED, kind, span })
    }
}

impl BindingMode {
    /// What is written before the name.
    pub fn prefix(self) -> &'static str {
        match self {
            BindingMode::Value(Mutability::Not) => "",
            BindingMode::Value(Mutability::Mut) => "mut ",
            BindingMode::Ref(Mutability::Not) => "ref ",
            BindingMode::Ref(Mutability::Mut) => "ref mut ",
        }
    }
}
