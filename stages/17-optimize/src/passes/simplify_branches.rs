//! Turns a branch on a constant into a jump, and removes a check that is known to pass.
//!
//! ```text
//! switchInt(true) -> [false: bb1, otherwise: bb2]       =>      goto -> bb2
//! assert(true, "index out of bounds") -> bb3            =>      goto -> bb3
//! ```
//!
//! `ConstProp` finds the constants, and `SimplifyCfg` then removes the arms that nothing reaches.
//!
//! rustc has renamed this pass `SimplifyConstCondition`.

use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyBranches;

impl MirPass for SimplifyBranches {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (block, data) in body.blocks.iter_mut_enumerated() {
            if let Some(target) = certain_target(data, block, journal) {
                data.terminator.kind = TerminatorKind::Goto { target };
            }
        }
    }
}

fn certain_target(data: &BasicBlockData, at: BasicBlock, journal: &Journal) -> Option<BasicBlock> {
    if let Some((value, cases, otherwise)) = data.terminator.kind.as_switch() {
        return taken_arm(constant_in(value, data)?, cases, otherwise, at, journal);
    }
    let TerminatorKind::Assert {
        condition: Operand::Constant(value), expected, check, target, ..
    } = data.terminator.kind
    else {
        return None;
    };
    if value.bits()? != u128::from(expected) {
        journal.declined(at, |names| {
            format!("the check {} always fails, and must still panic", names.end_of(at))
        });
        return None;
    }
    journal.applied(at, |names| {
        let here = names.end_of(at);
        format!("the condition {here} is a constant, so {:?} cannot happen", check.message())
    });
    Some(target)
}

fn taken_arm(
    value: Constant,
    cases: &Cases,
    otherwise: BasicBlock,
    at: BasicBlock,
    journal: &Journal,
) -> Option<BasicBlock> {
    let Some(bits) = value.bits() else {
        journal.declined(at, |names| {
            format!("`{}` is a constant, but its value is not known yet", names.constant(value))
        });
        return None;
    };
    let target = switch_target(cases, otherwise, bits);
    journal.applied(at, |names| {
        let value = names.constant(value);
        let here = names.end_of(at);
        format!("the switch {here} is on the constant {value}, so only {target} can come next")
    });
    Some(target)
}

/// The operand itself, or the constant that the block's last statement put in it.
fn constant_in(operand: Operand, data: &BasicBlockData) -> Option<Constant> {
    match (operand, data.statements.last().and_then(Statement::as_assignment)) {
        (Operand::Constant(constant), _) => Some(constant),
        (_, Some((place, &Rvalue::Use(Operand::Constant(constant))))) => {
            (operand.place() == Some(place) && place.as_local().is_some()).then_some(constant)
        }
        _ => None,
    }
}
