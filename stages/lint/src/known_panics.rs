//! `arithmetic_overflow` and `unconditional_panic`: a check that is sure to fail.
//!
//! ```text
//! let row = [1, 2, 3];        _3 = Lt(5, Len(row))          known to be false
//! row[5]                      assert(_3, "index out of bounds")
//! ```
//!
//! This walks the MIR once, remembering the locals that are only ever given one known value. It
//! is no optimisation, and is the same at every level, so that `-O` never changes what compiles.

use base::{DefId, Diagnostic, HashMap, HashSet};
use hir::HirLookups;
use mir::dataflow::borrowed_locals;
use mir::*;
use query::Cx;
use types::{ConstQueries, Foldable, ThirQueries, TyKind, ValueTree};

pub(crate) fn check(cx: &Cx, owner: DefId) -> Vec<Diagnostic> {
    let mut lints = Vec::new();
    // A free constant that panics is an error already, when it is evaluated.
    let is_evaluated = cx.item(owner).as_fn().is_none() && cx.container_of(owner).is_none();
    for &def in cx.thir_body(owner).bodies.keys() {
        if is_evaluated && def == owner {
            continue;
        }
        let body = cx.built_mir(def);
        if body.blocks.iter().any(|it| matches!(it.terminator.kind, TerminatorKind::Assert { .. }))
        {
            let (is_fixed, known) = (fixed_locals(&body), HashMap::default());
            Walk { cx, body: &body, is_fixed, known, lints: &mut lints }.run();
        }
    }
    lints
}

/// Which locals are written in one place, and never borrowed.
fn fixed_locals(body: &Body) -> Vec<bool> {
    let borrowed = borrowed_locals(body);
    let mut writes: Vec<usize> =
        body.locals.indices().map(|it| body.is_in_signature(it).into()).collect();
    body.visit_places(|place, access| {
        writes[place.local.index()] += usize::from(access.is_write())
    });
    writes
        .iter()
        .enumerate()
        .map(|(local, &count)| count == 1 && !borrowed.contains(local))
        .collect()
}

struct Walk<'a> {
    cx: &'a Cx,
    body: &'a Body,
    is_fixed: Vec<bool>,
    /// The bits of a local, and for a checked operation, whether it wrapped.
    known: HashMap<Local, (u128, bool)>,
    lints: &'a mut Vec<Diagnostic>,
}

impl Walk<'_> {
    fn run(&mut self) {
        let mut reached = HashSet::from_iter([START_BLOCK]);
        for block in self.body.reverse_postorder() {
            if !reached.contains(&block) {
                continue;
            }
            let BasicBlockData { statements, terminator, .. } = &self.body.blocks[block];
            for statement in statements {
                if let StatementKind::Assign(place, value) = &statement.kind
                    && let Some(local) = place.as_local().filter(|it| self.is_fixed[it.index()])
                {
                    self.known.extend(self.value(value).map(|it| (local, it)));
                }
            }
            reached.extend(self.follow(terminator));
        }
    }

    /// The blocks that may run next.
    fn follow(&mut self, terminator: &Terminator) -> Vec<BasicBlock> {
        match terminator.kind {
            TerminatorKind::SwitchInt { value, ref cases, otherwise }
                if let Some(bits) = self.operand(value) =>
            {
                return vec![switch_target(cases, otherwise, bits)];
            }
            TerminatorKind::Assert { condition, expected, check, .. }
                if self.operand(condition) == Some((!expected).into()) =>
            {
                let name =
                    if check.is_optional() { "arithmetic_overflow" } else { "unconditional_panic" };
                let lint = Diagnostic::lint(name, terminator.origin.node, "this will always panic");
                self.lints.push(lint.here(check.message()));
            }
            _ => {}
        }
        terminator.kind.successors().to_vec()
    }

    fn value(&self, value: &Rvalue) -> Option<(u128, bool)> {
        let ty = |operand: Operand| operand.ty(&self.body.locals);
        let bits = match *value {
            Rvalue::Use(operand) => self.operand(operand)?,
            Rvalue::Binary(op, left, right) => {
                return arithmetic::binary(op, ty(left), self.operand(left)?, self.operand(right)?);
            }
            Rvalue::Unary(op, operand) => {
                arithmetic::unary(op, ty(operand), self.operand(operand)?)
            }
            Rvalue::Cast(CastKind::IntToInt, operand, to) => {
                arithmetic::cast(ty(operand), to, self.operand(operand)?)
            }
            Rvalue::Len(place) => match place.ty(&self.body.locals).kind() {
                TyKind::Array(_, length) => length.as_usize()?.into(),
                _ => return None,
            },
            _ => return None,
        };
        Some((bits, false))
    }

    fn operand(&self, operand: Operand) -> Option<u128> {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => {
                let &(bits, wrapped) = self.known.get(&place.local)?;
                Some(if let [Projection::Field(1, _)] = place.projection[..] {
                    wrapped.into()
                } else {
                    bits
                })
            }
            Operand::Constant(Constant { kind: ConstantKind::Scalar(bits), .. }) => Some(bits),
            Operand::Constant(Constant { kind: ConstantKind::Unevaluated(id), ty })
                if ty.is_scalar()
                    && ty.pointee().is_none()
                    && !matches!(ty.kind(), TyKind::FnPtr(_))
                    && !id.args.has_params() =>
            {
                let ValueTree::Leaf(bits) = *self.cx.eval_to_tree(id)? else { return None };
                Some(bits)
            }
            Operand::Constant(_) => None,
        }
    }
}
