//! Expressions, statements and blocks.

use base::{Span, Symbol};
use serde::{Deserialize, Serialize};

use super::{
    AnonConst, Attribute, Ident, Item, Lifetime, MacroCall, Mutability, NodeId, Param, Pat, Path,
    PathSegment, Refusal, Ty,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExprKind {
    Literal(Literal),
    Path(Path),
    Paren(Box<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    /// `[value; count]`
    Repeat(Box<Expr>, AnonConst),
    Struct {
        path: Box<Path>,
        fields: Vec<FieldInit>,
        rest: StructRest,
    },
    Call(Box<Expr>, Vec<Expr>),
    MethodCall {
        receiver: Box<Expr>,
        method: PathSegment,
        args: Vec<Expr>,
    },
    /// `value.name` or `value.0`
    Field(Box<Expr>, Ident),
    Index(Box<Expr>, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    /// `&value` or `&mut value`
    Borrow(Mutability, Box<Expr>),
    /// `&raw const place` or `&raw mut place`
    RawBorrow(Mutability, Box<Expr>),
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `left = right`, or with an `op`, `left += right`.
    Assign {
        op: Option<BinaryOp>,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Cast(Box<Expr>, Box<Ty>),
    Range {
        start: Option<Box<Expr>>,
        end: Option<Box<Expr>>,
        inclusive: bool,
    },
    /// `value?`
    Try(Box<Expr>),
    /// `let pattern = value`, which validation allows only in a condition.
    Let(Box<Pat>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Block>,
        otherwise: Option<Box<Expr>>,
    },
    Match(Box<Expr>, Vec<Arm>),
    Loop {
        label: Option<Lifetime>,
        body: Box<Block>,
    },
    While {
        label: Option<Lifetime>,
        condition: Box<Expr>,
        body: Box<Block>,
    },
    For {
        label: Option<Lifetime>,
        pat: Box<Pat>,
        iterable: Box<Expr>,
        body: Box<Block>,
    },
    Block {
        label: Option<Lifetime>,
        block: Box<Block>,
    },
    /// `const { .. }`
    ConstBlock(AnonConst),
    Closure(Box<Closure>),
    Break(Option<Lifetime>, Option<Box<Expr>>),
    Continue(Option<Lifetime>),
    Return(Option<Box<Expr>>),
    /// `_`, which means something only to the left of `=`.
    Underscore,
    /// `async { .. }` or `async move { .. }`.
    Async {
        is_move: bool,
        block: Box<Block>,
    },
    /// `future.await`.
    Await(Box<Expr>),
    MacroCall(Box<MacroCall>),
    Refused(Refusal),
    Error,
}

/// The value of a literal, with its escapes decoded.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Literal {
    Bool(bool),
    /// The value, and the name of an integer type if it has that suffix.
    Integer(u128, Option<Symbol>),
    /// Digits that `str::parse` accepts, and `f32` or `f64` if it has that suffix.
    Float(Symbol, Option<Symbol>),
    Char(char),
    Byte(u8),
    Str(Symbol),
    ByteStr(Vec<u8>),
    /// With its final NUL.
    CStr(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    Deref,
    Not,
    Neg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// `&&`
    And,
    /// `||`
    Or,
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

/// `name: value`. The shorthand `x` is parsed as `x: x`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldInit {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub value: Box<Expr>,
    pub is_shorthand: bool,
    pub span: Span,
}

/// What follows the fields of a struct expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StructRest {
    None,
    /// `..base`
    Base(Box<Expr>),
    /// `..`, which means something only to the left of `=`.
    Ignored(Span),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub id: NodeId,
    pub attributes: Vec<Attribute>,
    pub pat: Box<Pat>,
    pub guard: Option<Box<Expr>>,
    pub body: Box<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Closure {
    pub is_move: bool,
    pub is_async: bool,
    /// A parameter written without a type has the type `_`.
    pub params: Vec<Param>,
    pub output: Option<Box<Ty>>,
    pub body: Box<Expr>,
    /// From the first keyword or bar to the second bar.
    pub head_span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub id: NodeId,
    /// If the last is a [`StmtKind::Expr`], it gives the block its value.
    pub stmts: Vec<Stmt>,
    pub is_unsafe: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stmt {
    pub id: NodeId,
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StmtKind {
    Let(Box<Let>),
    Item(Box<Item>),
    /// An expression with no semicolon after it.
    Expr(Box<Expr>),
    Semi(Box<Expr>),
    MacroCall {
        attributes: Vec<Attribute>,
        call: Box<MacroCall>,
        has_semicolon: bool,
    },
}

/// `let pat: ty = value else { otherwise };`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Let {
    pub attributes: Vec<Attribute>,
    /// `super let`: the variable lives as long as a temporary in the block's place would.
    pub is_super: bool,
    pub pat: Box<Pat>,
    pub ty: Option<Box<Ty>>,
    pub value: Option<Box<Expr>>,
    pub otherwise: Option<Box<Block>>,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Box<Expr> {
        Box::new(Expr { id: NodeId::UNASSIGNED, attributes: Vec::new(), kind, span })
    }

    /// The path that this expression is, alone or inside one pair of braces.
    pub fn as_lone_path(&self) -> Option<&Path> {
        let mut inner = self;
        if let ExprKind::Block { label: None, block } = &self.kind
            && let [Stmt { kind: StmtKind::Expr(only), .. }] = block.stmts.as_slice()
        {
            inner = only;
        }
        let ExprKind::Path(path) = &inner.kind else { return None };
        Some(path)
    }
}

impl ExprKind {
    /// The elements of a tuple or an array, or the arguments of a call.
    pub fn list_mut(&mut self) -> Option<&mut Vec<Expr>> {
        let (ExprKind::Tuple(list)
        | ExprKind::Array(list)
        | ExprKind::Call(_, list)
        | ExprKind::MethodCall { args: list, .. }) = self
        else {
            return None;
        };
        Some(list)
    }
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { id: NodeId::UNASSIGNED, kind, span }
    }

    /// Makes this the statement that it would be with a `;` after it.
    pub fn add_semicolon(&mut self) {
        match &mut self.kind {
            StmtKind::Expr(expr) => {
                let expr = std::mem::replace(expr, Expr::new(ExprKind::Error, self.span));
                self.kind = StmtKind::Semi(expr);
            }
            StmtKind::MacroCall { has_semicolon, .. } => *has_semicolon = true,
            StmtKind::Let(_) | StmtKind::Item(_) | StmtKind::Semi(_) => {}
        }
    }

    pub fn attributes_mut(&mut self) -> &mut Vec<Attribute> {
        match &mut self.kind {
            StmtKind::Let(local) => &mut local.attributes,
            StmtKind::Item(item) => &mut item.attributes,
            StmtKind::Expr(expr) | StmtKind::Semi(expr) => &mut expr.attributes,
            StmtKind::MacroCall { attributes, .. } => attributes,
        }
    }
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            UnaryOp::Deref => "*",
            UnaryOp::Not => "!",
            UnaryOp::Neg => "-",
        }
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            BinaryOp::Add => "+",
            BinaryOp::Sub => "-",
            BinaryOp::Mul => "*",
            BinaryOp::Div => "/",
            BinaryOp::Rem => "%",
            BinaryOp::And => "&&",
            BinaryOp::Or => "||",
            BinaryOp::BitAnd => "&",
            BinaryOp::BitOr => "|",
            BinaryOp::BitXor => "^",
            BinaryOp::Shl => "<<",
            BinaryOp::Shr => ">>",
            BinaryOp::Eq => "==",
            BinaryOp::Ne => "!=",
            BinaryOp::Lt => "<",
            BinaryOp::Le => "<=",
            BinaryOp::Gt => ">",
            BinaryOp::Ge => ">=",
        }
    }
}
