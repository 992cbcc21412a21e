//! Puts nodes together from their pieces, spelling out Rust's shorthands on the way:
//!
//! ```text
//! &mut self   =>   self: &mut Self            Point { x }   =>   Point { x: x }
//! ```

use base::Span;
use syntax::ast::*;

pub(crate) const UNASSIGNED: NodeId = NodeId::UNASSIGNED;

/// The inside of a file, a module, a trait, an impl or an extern block.
#[derive(Default)]
pub(crate) struct Contents {
    pub attributes: Vec<Attribute>,
    pub items: Vec<Item>,
}

/// An item, without the attributes and the visibility that come before it.
pub(crate) struct Definition {
    pub name: Option<Ident>,
    pub kind: ItemKind,
    pub inner_attributes: Vec<Attribute>,
}

/// One entry between a function's parentheses.
pub(crate) enum Input<T> {
    Given(T),
    Variadic(Vec<Attribute>, Span),
}

pub(crate) enum Prefix {
    Unary(UnaryOp),
    Borrow(Mutability),
    /// `&&x`, where the lexer saw one token.
    BorrowOf(Box<Prefix>),
    RawBorrow(Mutability),
}

pub(crate) struct ClosureHead {
    pub is_async: bool,
    pub is_move: bool,
    pub params: Vec<Param>,
    pub span: Span,
}

// ---- Lists

pub(crate) fn pushed<T>(mut list: Vec<T>, last: T) -> Vec<T> {
    // Most lists stay short, and a `Vec` would make room for four nodes at once.
    if list.len() < 4 {
        list.reserve_exact(1);
    }
    list.push(last);
    list
}

pub(crate) fn prepended<T>(first: T, mut list: Vec<T>) -> Vec<T> {
    list.insert(0, first);
    list
}

pub(crate) fn unboxed<T>(list: impl IntoIterator<Item = Box<T>>) -> Vec<T> {
    list.into_iter().map(|boxed| *boxed).collect()
}

// ---- Paths and types

pub(crate) fn with_segment(mut path: Path, name: Ident) -> Path {
    path.span = path.span.to(name.span);
    path.segments = pushed(path.segments, PathSegment::new(name, None));
    path
}

pub(crate) fn empty_path(is_global: bool, span: Span) -> Path {
    Path { id: UNASSIGNED, qualifier: None, is_global, segments: Vec::new(), span }
}

pub(crate) fn path_type(path: Path) -> Box<Ty> {
    let span = path.span;
    Ty::new(TyKind::Path(path), span)
}

pub(crate) fn anon_const(value: Box<Expr>) -> AnonConst {
    AnonConst { id: UNASSIGNED, value }
}

/// Adds the `-> C` to `Fn(A, B)`.
pub(crate) fn with_output(mut path: Path, ty: Box<Ty>) -> Path {
    path.span = path.span.to(ty.span);
    let args = path.segments.last_mut().and_then(|last| last.args.as_deref_mut());
    if let Some(GenericArgs::Parenthesized { output, span, .. }) = args {
        *span = span.to(ty.span);
        *output = Some(ty);
    }
    path
}

pub(crate) fn fn_pointer(
    is_unsafe: bool,
    abi: Option<Ident>,
    inputs: Vec<Input<(Vec<Attribute>, Ty)>>,
    output: Option<Box<Ty>>,
) -> FnPointer {
    let (inputs, is_variadic) = super::split_variadic(inputs, |attributes, ty| (attributes, ty));
    let (attributes, inputs) = inputs.into_iter().unzip();
    FnPointer { binder: Vec::new(), is_unsafe, abi, inputs, attributes, is_variadic, output }
}

// ---- Patterns

pub(crate) fn or_pattern(cases: Vec<Pat>, span: Span) -> Box<Pat> {
    match <[_; 1]>::try_from(cases) {
        Ok([only]) => Box::new(only),
        Err(cases) => Pat::new(PatKind::Or(cases), span),
    }
}

/// `(..)` matches any tuple, though it has no comma.
pub(crate) fn parenthesized_pattern(inside: Box<Pat>) -> PatKind {
    if inside.kind == PatKind::Rest {
        PatKind::Tuple(vec![*inside])
    } else {
        PatKind::Paren(inside)
    }
}

fn binding(mode: BindingMode, name: Ident, span: Span) -> Box<Pat> {
    Pat::new(PatKind::Binding { mode, name, subpattern: None }, span)
}

pub(crate) fn shorthand_pattern(
    attributes: Vec<Attribute>,
    mode: BindingMode,
    name: Ident,
    span: Span,
) -> FieldPat {
    let pat = binding(mode, name, span);
    FieldPat { id: UNASSIGNED, attributes, name, pat, is_shorthand: true, span }
}

// ---- Expressions

pub(crate) fn path_expr(path: Path) -> Box<Expr> {
    let span = path.span;
    Expr::new(ExprKind::Path(path), span)
}

pub(crate) fn block_expr(block: Box<Block>) -> Box<Expr> {
    let span = block.span;
    Expr::new(ExprKind::Block { label: None, block }, span)
}

pub(crate) fn with_attributes(attributes: Vec<Attribute>, mut expr: Box<Expr>) -> Box<Expr> {
    expr.attributes.splice(..0, attributes);
    expr
}

pub(crate) fn prefixed(prefix: Prefix, operand: Box<Expr>, span: Span) -> Box<Expr> {
    let kind = match prefix {
        Prefix::Unary(op) => ExprKind::Unary(op, operand),
        Prefix::Borrow(mutability) => ExprKind::Borrow(mutability, operand),
        Prefix::RawBorrow(mutability) => ExprKind::RawBorrow(mutability, operand),
        Prefix::BorrowOf(second) => {
            let inner = Span { start: span.start + 1, ..span };
            ExprKind::Borrow(Mutability::Not, prefixed(*second, operand, inner))
        }
    };
    Expr::new(kind, span)
}

/// The grammar reads `a.b(c)` as a call of the field `a.b`. Rust means a method by it.
pub(crate) fn call(callee: Box<Expr>, args: Vec<Expr>) -> ExprKind {
    match callee.kind {
        ExprKind::Field(receiver, name) if !name.name.as_str().starts_with(char::is_numeric) => {
            ExprKind::MethodCall { receiver, method: PathSegment::new(name, None), args }
        }
        _ => ExprKind::Call(callee, args),
    }
}

pub(crate) fn closure(head: ClosureHead, output: Option<Box<Ty>>, body: Box<Expr>) -> ExprKind {
    let ClosureHead { is_async, is_move, params, span: head_span } = head;
    ExprKind::Closure(Box::new(Closure { is_move, is_async, params, output, body, head_span }))
}

pub(crate) fn field_init(
    attributes: Vec<Attribute>,
    name: Ident,
    value: Option<Box<Expr>>,
) -> FieldInit {
    let is_shorthand = value.is_none();
    let value = value.unwrap_or_else(|| path_expr(Path::from_ident(name)));
    let span = name.span.to(value.span);
    FieldInit { id: UNASSIGNED, attributes, name, value, is_shorthand, span }
}

// ---- Statements

pub(crate) fn block(stmts: Vec<Stmt>, span: Span) -> Box<Block> {
    Box::new(Block { id: UNASSIGNED, stmts, is_unsafe: false, span })
}

pub(crate) fn error_stmt(span: Span) -> Stmt {
    Stmt::new(StmtKind::Expr(Expr::new(ExprKind::Error, span)), span)
}

/// A macro call that is a whole statement may expand to any number of statements.
pub(crate) fn expr_or_macro_stmt(expr: Box<Expr>) -> StmtKind {
    match expr.kind {
        ExprKind::MacroCall(call) => {
            StmtKind::MacroCall { attributes: expr.attributes, call, has_semicolon: false }
        }
        _ => StmtKind::Expr(expr),
    }
}

/// A call that ends a block is an expression, but one that ends a macro's body is a statement.
pub(crate) fn trailing_macro_as_stmt(mut stmts: Vec<Stmt>) -> Vec<Stmt> {
    if let Some(mut last) = stmts.pop() {
        if let StmtKind::Expr(expr) = last.kind {
            last.kind = expr_or_macro_stmt(expr);
        }
        stmts.push(last);
    }
    stmts
}

pub(crate) fn terminated(mut stmt: Stmt, semicolon: Span) -> Stmt {
    stmt.add_semicolon();
    Stmt { span: stmt.span.to(semicolon), ..stmt }
}

pub(crate) fn with_semicolon(mut stmts: Vec<Stmt>) -> Vec<Stmt> {
    if let Some(last) = stmts.last_mut() {
        last.add_semicolon();
    }
    stmts
}

pub(crate) fn let_stmt(
    is_super: bool,
    pat: Box<Pat>,
    ty: Option<Box<Ty>>,
    value: Option<Box<Expr>>,
    otherwise: Option<Box<Block>>,
) -> StmtKind {
    StmtKind::Let(Box::new(Let { attributes: Vec::new(), is_super, pat, ty, value, otherwise }))
}

// ---- Items

impl Contents {
    pub fn define(
        self,
        name: Option<Ident>,
        kind: impl FnOnce(Vec<Item>) -> ItemKind,
    ) -> Definition {
        Definition { name, kind: kind(self.items), inner_attributes: self.attributes }
    }
}

pub(crate) fn named(name: Ident, kind: ItemKind) -> Definition {
    Definition { name: Some(name), ..unnamed(kind) }
}

pub(crate) fn unnamed(kind: ItemKind) -> Definition {
    Definition { name: None, kind, inner_attributes: Vec::new() }
}

pub(crate) fn item(visibility: Visibility, definition: Definition, span: Span) -> Box<Item> {
    let Definition { name, kind, inner_attributes: attributes } = definition;
    let name = name.unwrap_or_else(|| Ident::new("", Span { end: span.start, ..span }));
    Box::new(Item { id: UNASSIGNED, attributes, visibility, name, kind, span, tokens: None })
}

pub(crate) fn item_with_attributes(attributes: Vec<Attribute>, mut item: Box<Item>) -> Box<Item> {
    item.attributes.splice(..0, attributes);
    item
}

pub(crate) fn macro_item(call: Box<MacroCall>) -> Box<Item> {
    let span = call.span;
    item(Visibility::Inherited, unnamed(ItemKind::MacroCall(call)), span)
}

/// A `where` clause may come before the `=` or after the type.
pub(crate) fn type_alias(
    mut generics: Generics,
    bounds: Vec<Bound>,
    value: Option<(Box<Ty>, Vec<WherePredicate>)>,
) -> ItemKind {
    let (ty, trailing) = value.unzip();
    generics.predicates.extend(trailing.unwrap_or_default());
    ItemKind::TypeAlias { generics, bounds, ty }
}

pub(crate) fn fields(shape: Shape, fields: Vec<FieldDef>) -> Fields {
    Fields { id: UNASSIGNED, shape, fields }
}

pub(crate) fn field_def(
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Option<Ident>,
    ty: Box<Ty>,
    span: Span,
) -> FieldDef {
    FieldDef { id: UNASSIGNED, attributes, visibility, name, ty, span }
}

pub(crate) fn param(mut pat: Box<Pat>, ty: Box<Ty>) -> Param {
    if let PatKind::Path(path) = &pat.kind
        && let Some(name) = path.as_ident().filter(|name| name.name == "self")
    {
        pat = binding(BindingMode::Value(Mutability::Not), name, pat.span);
    }
    Param { id: UNASSIGNED, attributes: Vec::new(), span: pat.span.to(ty.span), pat, ty }
}

pub(crate) fn self_param(mutability: Mutability, name: Span, ty: Option<Box<Ty>>) -> Param {
    let pat = binding(BindingMode::Value(mutability), Ident::new("self", name), name);
    param(pat, ty.unwrap_or_else(|| self_type(name)))
}

pub(crate) fn borrowed_self_param(
    lifetime: Option<Lifetime>,
    is_mutable: bool,
    name: Span,
    span: Span,
) -> Param {
    let mutability = if is_mutable { Mutability::Mut } else { Mutability::Not };
    let ty = Ty::new(TyKind::Reference(lifetime, mutability, self_type(name)), span);
    self_param(Mutability::Not, name, Some(ty))
}

fn self_type(span: Span) -> Box<Ty> {
    path_type(Path::from_ident(Ident::new("Self", span)))
}
