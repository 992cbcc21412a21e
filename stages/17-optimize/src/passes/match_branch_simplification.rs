//! Turns a two-way branch whose arms differ only in `true` and `false` into a comparison.
//!
//! ```text
//! switchInt(a) -> [42: bb1, otherwise: bb2]
//! bb1: b = true;  goto -> bb3                   =>      b = Eq(a, 42); goto -> bb3
//! bb2: b = false; goto -> bb3
//! ```
//!
//! The arms must end alike and match statement for statement. Where they are equal, it does not
//! matter which one runs. Where one assigns `true` and the other `false`, the value is just the
//! answer to the question that the switch asked.
//!
//! rustc has a pass of the same name.

use mir::*;
use types::Ty;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct MatchBranchSimplification;

impl MirPass for MatchBranchSimplification {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_unwritten();
        for block in body.blocks.indices() {
            let switch = &body.blocks[block].terminator;
            let Some((value, &[(bits, taken)], otherwise)) = switch.kind.as_switch() else {
                continue;
            };
            let arms = (&body.blocks[taken], &body.blocks[otherwise]);
            if !arms.0.terminator.does_same_as(&arms.1.terminator) {
                continue;
            }
            match compare_arms(arms.0, arms.1) {
                Err(problem) => journal.declined(block, |names| {
                    format!("the arms of the test of {} {problem}", names.describe_operand(value))
                }),
                Ok(comparisons) if comparisons.iter().all(Option::is_none) => {}
                Ok(comparisons) => {
                    journal.applied(block, |names| {
                        let value = names.describe_operand(value);
                        format!("the arms only choose `true` or `false`, as comparing {value} does")
                    });
                    merge(body, block, value, (bits, taken), comparisons);
                }
            }
        }
    }
}

/// For each statement of the arms, the comparison that replaces it, if it needs one.
fn compare_arms(
    taken: &BasicBlockData,
    otherwise: &BasicBlockData,
) -> Result<Vec<Option<BinOp>>, &'static str> {
    if taken.statements.len() != otherwise.statements.len() {
        return Err("do not have the same number of statements");
    }
    let compare = |(first, second): (&Statement, &Statement)| {
        if first.kind == second.kind {
            return Ok(None);
        }
        match (assigned_bool(first), assigned_bool(second)) {
            (Some((a, true)), Some((b, false))) if a == b => Ok(Some(BinOp::Eq)),
            (Some((a, false)), Some((b, true))) if a == b => Ok(Some(BinOp::Ne)),
            _ => Err("differ in more than a `true` against a `false`"),
        }
    };
    taken.statements.iter().zip(&otherwise.statements).map(compare).collect()
}

fn assigned_bool(statement: &Statement) -> Option<(Place, bool)> {
    let (place, &Rvalue::Use(Operand::Constant(constant))) = statement.as_assignment()? else {
        return None;
    };
    if constant.ty != Ty::bool() {
        return None;
    }
    Some((place, constant.bits()? == 1))
}

/// Puts the `taken` arm at the end of `block`, with the comparisons in the place of its constants.
fn merge(
    body: &mut Body,
    block: BasicBlock,
    mut value: Operand,
    (bits, taken): (u128, BasicBlock),
    comparisons: Vec<Option<BinOp>>,
) {
    let ty = value.ty(&body.locals);
    let switch = body.blocks[block].terminator.clone();
    let BasicBlockData { mut statements, terminator, .. } = body.blocks[taken].clone();
    // An earlier statement of the arm could change the value, or end its storage.
    if comparisons.iter().skip(1).any(Option::is_some) {
        let saved = Place::from(body.new_temporary_for(Purpose::Check, ty, switch.origin));
        let save = switch.statement(StatementKind::Assign(saved, Rvalue::Use(value)));
        body.blocks[block].statements.push(save);
        value = Operand::Copy(saved);
    }
    for (statement, comparison) in statements.iter_mut().zip(comparisons) {
        if let (StatementKind::Assign(_, assigned), Some(op)) = (&mut statement.kind, comparison) {
            *assigned = Rvalue::Binary(op, value, Operand::scalar(ty, bits));
        }
    }
    body.blocks[block].statements.extend(statements);
    body.blocks[block].terminator = terminator;
}
