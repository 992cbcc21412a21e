//! Gives each `break` and `continue` the id of the loop or block that it leaves.
//!
//! Name resolution has matched the labels. A jump without one goes to the innermost loop, unless
//! something in between makes that unclear or impossible.

use base::{HashMap, HirId, Span};
use hir::ExprKind;
use syntax::ast::{self, NodeId};

use crate::errors::expressions as errors;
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
            let kept = label.map_or(span.part(0, "break".len()), |label| label.ident.span);
            self.cx.emit(errors::break_with_value(span, kept));
            return ExprKind::Error;
        }
        ExprKind::Break { target: target.id, value }
    }

    pub fn lower_continue(&mut self, span: Span, label: Option<ast::Lifetime>) -> ExprKind {
        let Some(target) = self.find_target("continue", span, label) else {
            return ExprKind::Error;
        };
        if target.kind == TargetKind::Block {
            self.cx.emit(errors::continue_to_block(span));
            return ExprKind::Error;
        }
        ExprKind::Continue { target: target.id }
    }

    /// `None` after an error.
    fn find_target(&self, jump: &str, span: Span, label: Option<ast::Lifetime>) -> Option<Target> {
        if let Some(label) = label {
            return self.owner.jumps.targets.get(self.names.labels.get(&label.id)?).copied();
        }

        let error = match self.owner.jumps.enclosing {
            Enclosing::Target(target) if target.kind != TargetKind::Block => return Some(target),
            Enclosing::Target(_) => errors::jump_in_labelled_block(span, jump),
            Enclosing::WhileCondition => errors::jump_in_condition(span, jump),
            Enclosing::Closure => errors::jump_out_of_closure(span, jump, self.owner.innermost),
            Enclosing::Nothing => errors::jump_outside_loop(span, jump),
        };
        self.cx.emit(error);
        None
    }
}
