//! `overflowing_literals`: a number that does not fit its type. Only now is the type known.

use base::{DefId, Diagnostic, HashSet, HirId};
use hir::{Body, Expr, ExprKind, Literal, Pat, PatKind, StmtKind, UnOp};
use query::Cx;
use types::{FloatTy, Ty, TyKind, TypeckQueries, TypeckResults};

use crate::warnings::mistakes;

pub(crate) fn check(cx: &Cx, owner: DefId, body: &Body) -> Vec<Diagnostic> {
    let results = cx.typeck(owner);
    let mut numbers = Numbers { results: &results, negated: HashSet::default(), lints: Vec::new() };
    for param in &body.params {
        numbers.pattern(param);
    }
    body.value.walk(&mut |expr| numbers.expr(expr));
    numbers.lints
}

struct Numbers<'a> {
    results: &'a TypeckResults,
    /// The expressions under an odd number of minus signs.
    negated: HashSet<HirId>,
    lints: Vec<Diagnostic>,
}

impl Numbers<'_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Unary(UnOp::Neg, operand) if !self.negated.contains(&expr.id) => {
                self.negated.insert(operand.id);
            }
            ExprKind::Literal(literal) => self.literal(literal, expr.id),

            // A walk does not go into patterns.
            ExprKind::Let(pat, _) => self.pattern(pat),
            ExprKind::Match(_, arms, _) => {
                for arm in arms {
                    self.pattern(&arm.pat);
                }
            }
            ExprKind::Block(block) => {
                for statement in &block.statements {
                    if let StmtKind::Let(local) = &statement.kind {
                        self.pattern(&local.pat);
                    }
                }
            }
            ExprKind::Path(_)
            | ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(..)
            | ExprKind::Struct { .. }
            | ExprKind::Call(..)
            | ExprKind::MethodCall { .. }
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Assign(..)
            | ExprKind::AssignOp(..)
            | ExprKind::AddrOf { .. }
            | ExprKind::Cast(..)
            | ExprKind::If { .. }
            | ExprKind::Loop { .. }
            | ExprKind::Break { .. }
            | ExprKind::Continue { .. }
            | ExprKind::Return(_)
            | ExprKind::Closure(_)
            | ExprKind::Yield
            | ExprKind::TaskContext
            | ExprKind::ConstBlock(..)
            | ExprKind::DropTemps(_)
            | ExprKind::Error => {}
        }
    }

    fn pattern(&mut self, pattern: &Pat) {
        pattern.walk(&mut |pat| {
            if let PatKind::Value(value) = &pat.kind {
                value.walk(&mut |expr| self.expr(expr));
            }
            if let PatKind::Range { start, end, .. } = &pat.kind {
                for limit in start.iter().chain(end) {
                    limit.walk(&mut |expr| self.expr(expr));
                }
            }
        });
    }

    fn literal(&mut self, literal: &Literal, at: HirId) {
        let ty = self.results.type_of(at);
        match (literal, ty.kind()) {
            (&Literal::Int(value, _), TyKind::Int(int)) => {
                self.lints.extend(int.lint_overflow(value, self.negated.contains(&at), at));
            }
            (Literal::Float(digits, _), _) if is_infinite(digits.as_str(), ty) => {
                self.lints.push(mistakes::infinite_literal(at, *digits, ty));
            }
            _ => {}
        }
    }
}

fn is_infinite(digits: &str, ty: Ty) -> bool {
    if ty.kind() == TyKind::Float(FloatTy::F32) {
        digits.parse().is_ok_and(f32::is_infinite)
    } else {
        digits.parse().is_ok_and(f64::is_infinite)
    }
}
