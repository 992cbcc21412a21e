//! The abstract syntax tree: the program's structure, with every name still just a word.
//!
//! The tree keeps what was written (`for`, `?`, parentheses) and leaves it to lowering to say what
//! that means. Where a piece could not be parsed or expanded it holds an `Error` node, and the
//! error has been reported. After expansion it holds no `MacroCall`, and nothing `Refused`.

mod expr;
mod item;
mod pat;
mod ty;

use std::fmt;

use base::{DefId, Diagnostic, Edition, Span, Symbol};
use serde::{Deserialize, Serialize};

pub use self::{expr::*, item::*, pat::*, ty::*};
use crate::token::{Group, TokenStream};

/// Tells a node from every other in its crate. Expansion hands them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The crate's root module.
    pub const ROOT: NodeId = NodeId(0);
    /// The id of every node that comes from the parser.
    pub const UNASSIGNED: NodeId = NodeId(u32::MAX);
}

/// A name. For hygiene, the marks in its span are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ident {
    pub name: Symbol,
    pub span: Span,
}

impl Ident {
    pub fn new(name: &str, span: Span) -> Ident {
        Ident { name: Symbol::new(name), span }
    }

    /// If this is `$crate`, the crate of the macro in whose body it was first written.
    pub fn dollar_crate(self) -> Option<DefId> {
        if self.name != "$crate" {
            return None;
        }
        let latest = self.span.context.for_hygiene().latest_mark();
        let marks = std::iter::successors(latest, |mark| mark.earlier.latest_mark());
        Some(marks.last()?.expansion.krate)
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The edition whose rules apply at `span`: that of the macro it came from, or else `of_crate`.
pub fn edition_at(span: Span, of_crate: Edition) -> Edition {
    span.expansion().map_or(of_crate, |expansion| expansion.edition)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mutability {
    Not,
    Mut,
}

/// A whole crate or, before expansion, one of its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crate {
    pub attributes: Vec<Attribute>,
    pub items: Vec<Item>,
    pub span: Span,
}

/// `#[meta]`, `#![meta]` or a doc comment. Both kinds are kept on the node that they describe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub meta: Meta,
    pub is_inner: bool,
    /// It is known to name no procedural macro that has yet to run.
    #[serde(skip)]
    pub is_settled: bool,
    pub span: Span,
}

/// The inside of an attribute, or one entry of a list there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    pub path: Vec<Ident>,
    pub args: MetaArgs,
    /// Written inside `unsafe(..)`.
    pub is_unsafe: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MetaArgs {
    None,
    /// `name(tokens)`
    List(TokenStream),
    /// `name = tokens`
    Value(TokenStream),
}

/// Stands for good syntax that has no meaning in stable Rust, such as `1u7` or `unsafe mod`.
///
/// A program may hold it where `cfg` removes it. So the parser only prepares the error, and
/// expansion reports those that are left.
pub type Refusal = Box<Diagnostic>;

/// `path!(arguments)`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MacroCall {
    pub id: NodeId,
    pub path: Path,
    pub arguments: Group,
    pub span: Span,
}

/// What a macro call expands to. Where the call stands decides which.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fragment {
    /// In a module, a trait, an impl or an extern block.
    Items(Vec<Item>),
    Stmts(Vec<Stmt>),
    Expr(Box<Expr>),
    Ty(Box<Ty>),
    Pat(Box<Pat>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FragmentKind {
    Items,
    Stmts,
    Expr,
    Ty,
    Pat,
}

impl Fragment {
    /// What stands in for a fragment that could not be made.
    pub fn error(kind: FragmentKind, span: Span) -> Fragment {
        let expr = || Expr::new(ExprKind::Error, span);
        match kind {
            FragmentKind::Items => Fragment::Items(Vec::new()),
            FragmentKind::Stmts => Fragment::Stmts(vec![Stmt::new(StmtKind::Expr(expr()), span)]),
            FragmentKind::Expr => Fragment::Expr(expr()),
            FragmentKind::Ty => Fragment::Ty(Ty::new(TyKind::Error, span)),
            FragmentKind::Pat => Fragment::Pat(Pat::new(PatKind::Error, span)),
        }
    }
}
