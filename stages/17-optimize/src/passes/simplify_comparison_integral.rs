//! Switches on a number itself, in place of comparing it with a constant and switching on that.
//!
//! ```text
//! _2 = Eq(n, 7)
//! switchInt(_2) -> [false: bb1, otherwise: bb2]     =>     switchInt(n) -> [7: bb2, otherwise: bb1]
//! ```
//!
//! A switch compares bits, and two integers are equal exactly when their bits are. The comparison
//! must be the last thing before the switch, so that `n` cannot have changed. It is left in place,
//! for `DeadStoreElimination` to remove if nothing else reads it.
//!
//! rustc has a pass of the same name.

use mir::*;
use types::TyKind;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyComparisonIntegral;

impl MirPass for SimplifyComparisonIntegral {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let Some(Test { number, constant, bits, equal, unequal }) = Test::ending(data) else {
                continue;
            };
            if constant.ty.is_float() {
                journal.declined(block, |names| {
                    let number = names.describe(number);
                    format!("{number} is a float: a switch compares bits, but 0.0 equals -0.0")
                });
                continue;
            }
            if !matches!(constant.ty.kind(), TyKind::Int(_) | TyKind::Char) {
                continue;
            }

            journal.applied(block, |names| {
                let constant = names.constant(constant);
                format!(
                    "the switch can look for {constant} in {} by itself",
                    names.describe(number)
                )
            });
            // The switch reads the number after the comparison does, so that must not move it.
            if let Some(comparison) = data.statements.last_mut() {
                comparison.edit_operands(|operand| *operand = operand.copied());
            }
            let value = Operand::Copy(number);
            let cases = vec![(bits, equal)];
            data.terminator.kind = TerminatorKind::SwitchInt { value, cases, otherwise: unequal };
        }
    }
}

/// A branch on whether a place holds a certain constant.
struct Test {
    number: Place,
    constant: Constant,
    bits: u128,
    equal: BasicBlock,
    unequal: BasicBlock,
}

impl Test {
    fn ending(data: &BasicBlockData) -> Option<Test> {
        let (value, &[(0, if_false)], if_true) = data.terminator.kind.as_switch()? else {
            return None;
        };
        let (result, &Rvalue::Binary(op, left, right)) = data.statements.last()?.as_assignment()?
        else {
            return None;
        };
        let (equal, unequal) = match op {
            BinOp::Eq => (if_true, if_false),
            BinOp::Ne => (if_false, if_true),
            _ => return None,
        };
        let ((other, Operand::Constant(constant)) | (Operand::Constant(constant), other)) =
            (left, right)
        else {
            return None;
        };
        let number = other.place()?;
        let bits = constant.bits()?;
        let is_tested = value.place() == Some(result) && result.as_local().is_some();
        is_tested.then_some(Test { number, constant, bits, equal, unequal })
    }
}
