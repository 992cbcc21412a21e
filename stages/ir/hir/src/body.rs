//! Bodies: the expressions, statements and patterns of a function, a constant or a static.
//!
//! There is no `for`, `while`, `?`, `.await`, range, destructuring assignment or parenthesis here.
//! Lowering has rewritten each with what remains.

use base::{DefId, Edition, HirId, Symbol};
use serde::{Deserialize, Serialize};

use crate::{BinOp, ConstArg, FloatTy, FnDecl, IntTy, Mutability, PathSegment, QPath, Ty, UnOp};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub params: Vec<Pat>,
    pub value: Expr,
    /// The traits whose methods can be called here. A block may add more.
    pub traits_in_scope: Vec<DefId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub id: HirId,
    pub kind: ExprKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExprKind {
    Literal(Literal),
    Path(QPath),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, ConstArg),
    Struct {
        path: Box<QPath>,
        fields: Vec<FieldInit>,
        base: Option<Box<Expr>>,
    },
    Call(Box<Expr>, Vec<Expr>),
    /// The edition decides which `into_iter` an array has.
    MethodCall {
        receiver: Box<Expr>,
        method: Box<PathSegment>,
        args: Vec<Expr>,
        edition: Edition,
    },
    Field(Box<Expr>, Symbol),
    Index(Box<Expr>, Box<Expr>),
    Unary(UnOp, Box<Expr>),
    Binary(BinOp, Box<Expr>, Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    AssignOp(BinOp, Box<Expr>, Box<Expr>),
    /// `&e`, `&mut e`, or with `raw`, `&raw const e` and `&raw mut e`.
    AddrOf {
        raw: bool,
        mutability: Mutability,
        place: Box<Expr>,
    },
    Cast(Box<Expr>, Box<Ty>),
    Block(Box<Block>),
    /// The edition decides when the temporaries of a `let` in the condition die.
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
        edition: Edition,
    },
    /// Only in a condition or a guard, perhaps under `&&`.
    Let(Box<Pat>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>, MatchSource),
    Loop {
        label: Option<Symbol>,
        body: Box<Expr>,
    },
    /// `target` is the id of a `Loop` expression or of a labelled `Block` expression.
    Break {
        target: HirId,
        value: Option<Box<Expr>>,
    },
    Continue {
        target: HirId,
    },
    Return(Option<Box<Expr>>),
    /// Also an `async` block, which is a closure in all but how it is called.
    Closure(Box<Closure>),
    /// Suspends the `async` body that it is in, until that is polled again.
    Yield,
    /// The `&mut Context` that the `async` body around it is being polled with.
    TaskContext,
    /// `const { .. }`. Like a closure, it is checked with its parent and gets its own MIR.
    ConstBlock(DefId, Box<Expr>),
    /// Evaluates the expression and then drops its temporaries.
    DropTemps(Box<Expr>),
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Literal {
    Bool(bool),
    Char(char),
    /// `b'a'` is an integer of type `u8`.
    Int(u128, Option<IntTy>),
    /// The digits, without underscores or suffix: their value depends on the type.
    Float(Symbol, Option<FloatTy>),
    Str(Symbol),
    ByteStr(Vec<u8>),
    /// With the final NUL.
    CStr(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldInit {
    pub id: HirId,
    pub name: Symbol,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub id: HirId,
    pub pat: Pat,
    pub guard: Option<Expr>,
    pub body: Expr,
}

/// What a `match` was written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchSource {
    Match,
    ForLoop,
    QuestionMark,
    Await,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Closure {
    /// Inside the enclosing closure or item. It is named `{closure}`, or for its
    /// [`Asyncness`](crate::Asyncness).
    pub def: DefId,
    pub is_move: bool,
    /// Before 2021, a closure captures whole variables.
    pub edition: Edition,
    pub decl: FnDecl,
    pub params: Vec<Pat>,
    pub body: Expr,
}

/// It has the id of the `Block` expression that holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub label: Option<Symbol>,
    pub is_unsafe: bool,
    /// Decides whether the temporaries of `tail` die before the block's variables.
    pub edition: Edition,
    /// Traits that the block's own items and imports bring into scope.
    pub traits_in_scope: Vec<DefId>,
    pub statements: Vec<Stmt>,
    pub tail: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stmt {
    pub id: HirId,
    pub kind: StmtKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StmtKind {
    Let(Box<Let>),
    /// An expression and a semicolon: it may have any type.
    Semi(Expr),
    /// A block-like expression with no semicolon: it must be `()`.
    Expr(Expr),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Let {
    /// `super let`: the variables live as long as a temporary in place of the block would.
    pub is_super: bool,
    pub pat: Pat,
    pub ty: Option<Ty>,
    pub init: Option<Expr>,
    pub otherwise: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pat {
    pub id: HirId,
    pub kind: PatKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PatKind {
    Wild,
    Binding {
        name: Symbol,
        /// This pattern's own id; or, in a later alternative of `|`, that of the first.
        variable: HirId,
        mode: BindingMode,
        subpattern: Option<Box<Pat>>,
    },
    /// A literal, a negated literal, or a path to a constant, a unit struct or a unit variant.
    Value(Box<Expr>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    /// `rest` is the number of patterns before `..`.
    Tuple {
        elements: Vec<Pat>,
        rest: Option<usize>,
    },
    TupleStruct {
        path: Box<QPath>,
        elements: Vec<Pat>,
        rest: Option<usize>,
    },
    Struct {
        path: Box<QPath>,
        fields: Vec<FieldPat>,
        has_rest: bool,
    },
    /// `rest` is `Wild` for `..`, and a plain binding for `name @ ..`.
    Slice {
        before: Vec<Pat>,
        rest: Option<Box<Pat>>,
        after: Vec<Pat>,
    },
    Ref(Mutability, Box<Pat>),
    Or(Vec<Pat>),
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldPat {
    pub id: HirId,
    pub name: Symbol,
    pub pat: Pat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BindingMode {
    /// `x` or `mut x`.
    Value(Mutability),
    /// `ref x` or `ref mut x`.
    Ref(Mutability),
}
