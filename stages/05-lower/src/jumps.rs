//! Gives each `break` and `continue` the id of the loop or block that it leaves.
//!
//! Name resolution has matched the labels. A jump without one goes to the innermost loop, unless
//! something in between makes that unclear or impossible.

use base::{HashMap, HirId, Span};
use hir::ExprKind;
use syntax::ast::{self, NodeId};

use crate::owners::Lowerer;

#[derive(Default)]
pub struct Jumps {
    enclosing: Enclosing,
    /// The loops and labelled blocks so far.
    targets: HashMap<NodeId, Target>,
}

#[derive(Clone, Copy)]
pub struct Target {
    id: HirId,
    kind: TargetKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TargetKind {
    Loop,
    /// These two can also end by themselves, with no value.
    WhileOrFor,
    Block,
}

/// The innermost thing that matters to a jump without a label.
#[derive(Clone, Copy, Default)]
pub enum Enclosing {
    #[default]
    Nothing,
    Closure,
    WhileCondition,
    Target(Target),
}

impl Lowerer<'_> {
    /// Lowers the inside of `expr`, a loop or a labelled block that jumps will know as `id`.
    pub fn in_target<R>(
        &mut self,
        expr: &ast::Expr,
        id: HirId,
        kind: TargetKind,
        lower: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.owner.jumps.targets.insert(expr.id, Target { id, kind });
        self.enclosed_by(Enclosing::Target(Target { id, kind }), lower)
    }

    pub fn enclosed_by<R>(
        &mut self,
        enclosing: Enclosing,
        lower: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = std::mem::replace(&mut self.owner.jumps.enclosing, enclosing);
        let result = lower(self);
        self.owner.jumps.enclosing = outer;
        result
    }

    pub fn lower_break(
        &mut self,
        span: Span,
        label: Option<ast::Lifetime>,
        value: Option<&ast::Expr>,
    ) -> ExprKind {
        let value = value.map(|value| self.boxed(value));
        let Some(target) = self.find_target("break", span, label) else { return ExprKind::Error };
        if value.is_some() && target.kind == TargetKind::WhileOrFor {
            self.error("E0571", span, "a `while` or `for` loop has no value for `break` to give");
            return ExprKind::Error;
        }
        ExprKind::Break { target: target.id, value }
    }

    pub fn lower_continue(&mut self, span: Span, label: Option<ast::Lifetime>) -> ExprKind {
        let Some(target) = self.find_target("continue", span, label) else {
            return ExprKind::Error;
        };
        if target.kind == TargetKind::Block {
            self.error("E0696", span, "this label is on a block, and only a loop can `continue`");
            return ExprKind::Error;
        }
        ExprKind::Continue { target: target.id }
    }

    /// `None` after an error.
    fn find_target(&self, jump: &str, span: Span, label: Option<ast::Lifetime>) -> Option<Target> {
        if let Some(label) = label {
            return self.owner.jumps.targets.get(self.names.labels.get(&label.id)?).copied();
        }
        let (code, problem) = match self.owner.jumps.enclosing {
            Enclosing::Target(target) if target.kind != TargetKind::Block => return Some(target),
            Enclosing::Target(_) => ("E0695", "needs a label inside a labelled block"),
            Enclosing::WhileCondition => ("E0590", "needs a label in the condition of a `while`"),
            Enclosing::Closure => ("E0267", "cannot leave a closure"),
            Enclosing::Nothing => ("E0268", "is not inside a loop"),
        };
        self.error(code, span, format!("`{jump}` {problem}"));
        None
    }
}
