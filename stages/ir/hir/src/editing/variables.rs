//! Where each variable is declared, and what gives it its value.

use base::{DefId, HirId, Span};

use super::Written;
use crate::{Body, Expr, ExprKind, Let, Pat, PatKind, QPath, Res, StmtKind};

/// One pattern that binds a variable.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub binding: &'a Pat,
    /// The pattern that it is part of, or is.
    pub whole: &'a Pat,
    pub declarer: Declarer<'a>,
    /// The `x` of `Point { x }`, which is the name of a field too.
    pub is_shorthand: bool,
    /// The statement, expression or function that has the pattern.
    holder: HirId,
    around: &'a Expr,
}

/// A pattern, or a part of one, and where it stands.
#[derive(Clone, Copy)]
pub struct PatternUse<'a> {
    pub pat: &'a Pat,
    pub whole: &'a Pat,
    pub declarer: Declarer<'a>,
}

#[derive(Clone, Copy)]
pub enum Declarer<'a> {
    /// The function's parameter at this position.
    Parameter(usize),
    ClosureParameter,
    Let(&'a Let),
    /// A `match`, an `if let` or a `for`, with the expression that is matched.
    Match(&'a Expr),
}

impl<'a> Written<'a> {
    /// Each pattern that binds `variable`. There are none if any of them cannot be edited.
    pub fn declarations(&self, variable: HirId) -> &[Declaration<'a>] {
        let can_be_edited = |declaration: &Declaration| {
            let binding = self.source(declaration.binding.id);
            let spans =
                [binding.span, self.name(declaration), self.source(declaration.holder).span];
            binding.desugaring.is_none()
                && spans.iter().all(|span| span.expansion().is_none())
                && !self.is_in_unknown_macro(declaration.around)
        };
        let all = self.declarations.get(&variable).map_or(&[][..], Vec::as_slice);
        if all.iter().all(can_be_edited) { all } else { &[] }
    }

    /// `None` if the node is something else, such as an expression.
    pub fn pattern(&self, node: HirId) -> Option<PatternUse<'a>> {
        self.patterns.get(&node).copied()
    }

    /// Every pattern and each of its parts, in no particular order.
    pub fn patterns(&self) -> impl Iterator<Item = &'a Pat> {
        self.patterns.values().map(|used| used.pat)
    }

    /// The `x` of `ref mut x @ 1..`.
    pub fn name(&self, declaration: &Declaration) -> Span {
        let source = self.source(declaration.binding.id);
        source.focus.unwrap_or(source.span)
    }

    pub(super) fn declare_parameters(&mut self, owner: DefId, body: &'a Body) {
        for (position, pat) in body.params.iter().enumerate() {
            self.declare(pat, Declarer::Parameter(position), HirId::of_owner(owner), &body.value);
        }
    }

    pub(super) fn declare_variables_of(&mut self, expr: &'a Expr) {
        if let ExprKind::Block(block) = &expr.kind {
            for statement in &block.statements {
                if let StmtKind::Let(local) = &statement.kind {
                    self.declare(&local.pat, Declarer::Let(local), statement.id, expr);
                }
            }
        } else if let ExprKind::Match(matched, arms, _) = &expr.kind {
            for arm in arms {
                self.declare(&arm.pat, Declarer::Match(matched), expr.id, expr);
            }
        } else if let ExprKind::Let(pat, matched) = &expr.kind {
            self.declare(pat, Declarer::Match(matched), expr.id, expr);
        } else if let ExprKind::Closure(closure) = &expr.kind {
            for pat in &closure.params {
                self.declare(pat, Declarer::ClosureParameter, expr.id, expr);
            }
        }
    }

    fn declare(&mut self, whole: &'a Pat, declarer: Declarer<'a>, holder: HirId, around: &'a Expr) {
        // A walk meets a struct pattern before the bindings inside it.
        let mut field_names = Vec::new();
        whole.walk(&mut |binding| {
            self.patterns.insert(binding.id, PatternUse { pat: binding, whole, declarer });
            if let PatKind::Struct { fields, .. } = &binding.kind {
                field_names.extend(fields.iter().map(|field| self.source(field.id).focus));
            }
            if let PatKind::Binding { variable, .. } = binding.kind {
                let is_shorthand = field_names.contains(&self.source(binding.id).focus);
                let found = Declaration { binding, whole, declarer, is_shorthand, holder, around };
                self.declarations.entry(variable).or_default().push(found);
            }
        });
    }
}

impl Expr {
    /// The variable, if this is just its name.
    pub fn as_variable(&self) -> Option<HirId> {
        let ExprKind::Path(QPath::Resolved(None, path)) = &self.kind else { return None };
        let Res::Local(variable) = path.res else { return None };
        Some(variable)
    }
}
