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

use base::Journal;
use mir::*;
use types::Ty;

use crate::manager::{MirPass, PassContext};

pub struct MatchBranchSimplification;

impl MirPass for MatchBranchSimplification {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for block in body.blocks.indices() {
            let switch = &body.blocks[block].terminator;
            let Some((value, &[(bits, taken)], otherwise)) = switch.kind.as_switch() else {
                continue;
            };
            let origin = switch.origin;
            match compare_arms(&body.blocks[taken], &body.blocks[otherwise]) {
                Err(problem) => journal.declined(origin, || problem.to_owned()),
                Ok(comparisons) => {
                    journal.applied(origin, || {
                        "both arms only assign constants, so the branch became a comparison"
                            .to_owned()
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
    if taken.terminator.kind != otherwise.terminator.kind {
        return Err("the two arms do not go on in the same way");
    }
    if taken.statements.len() != otherwise.statements.len() {
        return Err("one arm does more than the other");
    }
    let pairs = taken.statements.iter().zip(&otherwise.statements);
    let compare = |(first, second): (&Statement, &Statement)| match (
        assigned_bool(first),
        assigned_bool(second),
    ) {
        _ if first.kind == second.kind => Ok(None),
        (Some((a, when_equal)), Some((b, _))) if a == b => {
            Ok(Some(if when_equal { BinOp::Eq } else { BinOp::Ne }))
        }
        _ => Err("the arms differ in more than a `true` against a `false`"),
    };
    pairs.map(compare).collect()
}

fn assigned_bool(statement: &Statement) -> Option<(Place, bool)> {
    let StatementKind::Assign(place, Rvalue::Use(operand)) = statement.kind else { return None };
    let value = [false, true]
        .into_iter()
        .find(|&value| operand == Operand::scalar(Ty::bool(), value.into()));
    Some((place, value?))
}

fn merge(
    body: &mut Body,
    block: BasicBlock,
    mut value: Operand,
    (bits, taken): (u128, BasicBlock),
    comparisons: Vec<Option<BinOp>>,
) {
    let (ty, switch) = (value.ty(&body.locals), body.blocks[block].terminator.clone());
    let BasicBlockData { mut statements, terminator, .. } = body.blocks[taken].clone();
    // An earlier statement of the arm could change the value, or end its storage.
    if comparisons.iter().skip(1).any(Option::is_some) {
        let saved = Place::from(body.new_temporary(ty, switch.origin));
        body.blocks[block]
            .statements
            .push(switch.statement(StatementKind::Assign(saved, Rvalue::Use(value))));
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
