//! The children of a HIR node, in the order they are evaluated.
//!
//! A stage that cares about a few kinds of node matches on those, and hands the rest to these.

use base::{Few, few};

use crate::{Block, DefKind, Expr, ExprKind, Pat, PatKind, QPath, Res, StmtKind, UnOp};

impl Expr {
    /// Whether it names memory, where any other expression computes a value.
    pub fn is_place(&self) -> bool {
        if let ExprKind::Path(QPath::Resolved(_, path)) = &self.kind {
            return matches!(path.res, Res::Local(_) | Res::Def(DefKind::Static, _));
        }
        matches!(
            self.kind,
            ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Unary(UnOp::Deref, _)
        )
    }

    /// The expressions directly inside this one, a closure's body included.
    pub fn children(&self) -> Few<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Literal(_) | Path(_) | Continue { .. } | Yield | TaskContext | Error => few![],
            Repeat(inner, _) | Field(inner, _) | Unary(_, inner) | Cast(inner, _) => few![inner],
            Let(_, inner) | ConstBlock(_, inner) | DropTemps(inner) => few![inner],
            AddrOf { place: inner, .. } | Loop { body: inner, .. } => few![inner],
            Index(left, right) | Binary(_, left, right) => few![left, right],
            // `a[f()] = g()` calls `g` first.
            Assign(place, value) | AssignOp(_, place, value) => few![value, place],
            Tuple(elements) | Array(elements) => elements.iter().collect(),
            Break { value, .. } | Return(value) => value.as_deref().into_iter().collect(),
            Call(first, args) | MethodCall { receiver: first, args, .. } => {
                [&**first].into_iter().chain(args).collect()
            }
            Struct { fields, base, .. } => {
                fields.iter().map(|field| &field.value).chain(base.as_deref()).collect()
            }
            If { condition, then, otherwise, .. } => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).collect()
            }
            Match(scrutinee, arms, _) => {
                let arms = arms.iter().flat_map(|arm| arm.guard.iter().chain([&arm.body]));
                [&**scrutinee].into_iter().chain(arms).collect()
            }
            Closure(closure) => few![&closure.body],
            Block(block) => block.expressions(),
        }
    }

    /// Calls `visit` on this expression and on every one inside it, parents first.
    pub fn walk<'hir>(&'hir self, visit: &mut impl FnMut(&'hir Expr)) {
        visit(self);
        base::with_stack(|| {
            for child in self.children() {
                child.walk(visit);
            }
        });
    }
}

impl Block {
    /// Those of its statements, and then its tail.
    fn expressions(&self) -> Few<&Expr> {
        let mut expressions = few![];
        for statement in &self.statements {
            match &statement.kind {
                StmtKind::Let(local) => {
                    expressions.extend(local.init.iter().chain(&local.otherwise))
                }
                StmtKind::Semi(expr) | StmtKind::Expr(expr) => expressions.push(expr),
            }
        }
        expressions.extend(&self.tail);
        expressions
    }
}

impl Pat {
    /// The patterns directly inside this one.
    pub fn children(&self) -> Few<&Pat> {
        use PatKind::*;
        match &self.kind {
            Wild | Value(_) | Range { .. } | Error => few![],
            Binding { subpattern, .. } => subpattern.as_deref().into_iter().collect(),
            Ref(_, inner) => few![inner],
            Tuple { elements, .. } | TupleStruct { elements, .. } | Or(elements) => {
                elements.iter().collect()
            }
            Struct { fields, .. } => fields.iter().map(|field| &field.pat).collect(),
            Slice { before, rest, after } => {
                before.iter().chain(rest.as_deref()).chain(after).collect()
            }
        }
    }

    /// Calls `visit` on this pattern and on every one inside it, parents first.
    pub fn walk<'hir>(&'hir self, visit: &mut impl FnMut(&'hir Pat)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }
}

/// The position in its tuple of the element at `written`, in a pattern with `count` elements and
/// perhaps `..` after `rest` of them, which matches `arity` fields.
pub fn tuple_position(written: usize, rest: Option<usize>, count: usize, arity: usize) -> usize {
    match rest {
        Some(rest) if written >= rest => written + arity.saturating_sub(count),
        _ => written,
    }
}
