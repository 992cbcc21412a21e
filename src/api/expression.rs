//! A typed body, copied out of HIR and the type checker's tables.

use hir::{ExprKind, HirQueries};
use types::TypeckResults;

use super::{Location, Program};

/// An expression, after macros have run and `for`, `while` and `?` have been rewritten.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expression {
    /// What sort of expression it is.
    pub kind: ExpressionKind,
    /// Its type before any coercion, as in `Vec<u8>`. `None` only in a body with an error.
    pub ty: Option<String>,
    /// The [path](crate::Item::path) of the function, constant, static, struct, variant or method
    /// that it names. For a member of a trait, this is the trait's and not an impl's.
    pub refers_to: Option<String>,
    /// Where it is written, or the macro call or the sugar that made it.
    pub location: Location,
    /// False if a macro's body or the rewriting of some sugar made it.
    pub is_written: bool,
    /// The expressions directly inside it, in the order in which they are evaluated.
    pub children: Vec<Expression>,
}

/// The sorts of [`Expression`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExpressionKind {
    /// `1`, `"text"`
    Literal,
    /// `x`, `Vec::new`
    Path,
    /// `(a, b)`
    Tuple,
    /// `[a, b]`, `[a; n]`
    Array,
    /// `Point { x, y }`
    Struct,
    /// `f(a)`
    Call,
    /// `a.f(b)`
    MethodCall,
    /// `a.f`
    Field,
    /// `a[i]`
    Index,
    /// An operator such as `"!"`, and its operand.
    Unary(&'static str),
    /// An operator such as `"=="`, and its two operands.
    Binary(&'static str),
    /// `a = b`, `a += b`
    Assign,
    /// `&a`, `&mut a`, `&raw const a`
    Borrow,
    /// `a as T`
    Cast,
    /// `{ .. }`, `const { .. }`
    Block,
    /// `if`
    If,
    /// `let` in a condition.
    Let,
    /// `match`
    Match,
    /// `loop`
    Loop,
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `return`
    Return,
    /// `|a| b`
    Closure,
    /// `async { .. }`, and the body of an `async fn`.
    AsyncBlock,
    /// Where an `.await` suspends, once it has been rewritten as a loop.
    Yield,
    /// One that could not be understood, for which an error has been reported.
    Error,
}

impl Expression {
    /// This expression and every one inside it, each before its children.
    pub fn walk(&self) -> impl Iterator<Item = &Expression> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }

    pub(super) fn new(
        program: &Program,
        results: &TypeckResults,
        expr: &hir::Expr,
    ) -> Option<Expression> {
        let copy = |child| base::with_stack(|| Expression::new(program, results, child));
        let kind = match &expr.kind {
            ExprKind::DropTemps(inner) => return copy(inner),
            ExprKind::Literal(_) => ExpressionKind::Literal,
            ExprKind::Path(_) | ExprKind::TaskContext => ExpressionKind::Path,
            ExprKind::Tuple(_) => ExpressionKind::Tuple,
            ExprKind::Array(_) | ExprKind::Repeat(..) => ExpressionKind::Array,
            ExprKind::Struct { .. } => ExpressionKind::Struct,
            ExprKind::Call(..) => ExpressionKind::Call,
            ExprKind::MethodCall { .. } => ExpressionKind::MethodCall,
            ExprKind::Field(..) => ExpressionKind::Field,
            ExprKind::Index(..) => ExpressionKind::Index,
            ExprKind::Unary(operator, _) => ExpressionKind::Unary(operator.as_str()),
            ExprKind::Binary(operator, ..) => ExpressionKind::Binary(operator.as_str()),
            ExprKind::Assign(..) | ExprKind::AssignOp(..) => ExpressionKind::Assign,
            ExprKind::AddrOf { .. } => ExpressionKind::Borrow,
            ExprKind::Cast(..) => ExpressionKind::Cast,
            ExprKind::Block(_) | ExprKind::ConstBlock(..) => ExpressionKind::Block,
            ExprKind::If { .. } => ExpressionKind::If,
            ExprKind::Let(..) => ExpressionKind::Let,
            ExprKind::Match(..) => ExpressionKind::Match,
            ExprKind::Loop { .. } => ExpressionKind::Loop,
            ExprKind::Break { .. } => ExpressionKind::Break,
            ExprKind::Continue { .. } => ExpressionKind::Continue,
            ExprKind::Return(_) => ExpressionKind::Return,
            ExprKind::Closure(block) if block.is_future() => ExpressionKind::AsyncBlock,
            ExprKind::Yield => ExpressionKind::Yield,
            ExprKind::Closure(_) => ExpressionKind::Closure,
            ExprKind::Error => ExpressionKind::Error,
        };
        let source = program.queries().source_map(expr.id.owner).nodes[expr.id.index as usize];
        Some(Expression {
            kind,
            ty: results.types.get(expr.id).map(ToString::to_string),
            refers_to: results.resolutions.get(expr.id).map(|&(def, _)| program.path(def)),
            location: program.location(source.span)?,
            is_written: source.desugaring.is_none() && source.span.expansion().is_none(),
            children: expr.children().into_iter().filter_map(copy).collect(),
        })
    }
}
