//! When a pair of enums is matched for equal variants, compares the two once, up front.
//!
//! ```text
//! match (x, y) {                        if discriminant(x) != discriminant(y) { other() }
//!     (A(..), A(..)) => a(),            else match x {
//!     (B(..), B(..)) => b(),    =>          A(..) => a(),
//!     _ => other(),                         B(..) => b(),
//! }                                     }
//! ```
//!
//! As built, each arm of the switch on `x` has its own switch on `y`. One comparison replaces
//! them all.
//!
//! The danger is that `y` is now read even when `x` alone would have led to `other`. If `y` lies
//! behind a pointer, or inside a variant of `x`, there may be no `y` to read. So both must be
//! fields of one local, as they are in a tuple that was made to be matched.
//!
//! rustc has a pass of the same name, which was switched off for years over this very danger.

use mir::*;
use types::{Ty, TyKind};

use crate::enum_switch::EnumSwitch;
use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct EarlyOtherwiseBranch;

impl MirPass for EarlyOtherwiseBranch {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_unwritten();
        for block in body.blocks.indices() {
            let Some(outer) = EnumSwitch::at_end_of(block, cx, body) else { continue };
            match plan(cx, body, &outer) {
                None => {}
                Some(Err(problem)) => journal.declined(block, |names| {
                    let first = names.describe(outer.place);
                    format!("{first} is tested and then a value of the same enum, but {problem}")
                }),
                Some(Ok(plan)) => {
                    journal.applied(block, |names| {
                        let shared = names.describe_block(plan.otherwise);
                        format!("any two different variants lead to {shared}")
                    });
                    compare_first(body, block, &outer, plan);
                }
            }
        }
    }
}

struct Plan {
    second: Place,
    /// Where each variant leads, if both enums are that variant.
    cases: Vec<(u128, BasicBlock)>,
    otherwise: BasicBlock,
}

/// `None` unless some arm does nothing but switch on a second value of the same enum.
fn plan(cx: &PassContext, body: &Body, outer: &EnumSwitch) -> Option<Result<Plan, &'static str>> {
    let inner_switch = |arm: BasicBlock| {
        let only_switches = body.blocks[arm].statements.len() == 1;
        if only_switches { EnumSwitch::at_end_of(arm, cx, body) } else { None }
    };
    let (variant, first) =
        outer.arms.iter().find_map(|&(variant, arm)| Some((variant, inner_switch(arm)?)))?;
    if first.place.ty(&body.locals).head() != outer.place.ty(&body.locals).head() {
        return None;
    }
    if !are_fields_of_one_tuple(outer.place, first.place, body) {
        return Some(Err(
            "the two do not lie in one tuple itself, so it may not be safe to read the second early",
        ));
    }

    // Where this one pair of different variants leads, every such pair must.
    let &(_, otherwise) = first.arms.iter().find(|arm| arm.0 != variant)?;
    let when_equal = |&(variant, arm): &(u128, BasicBlock)| {
        if arm == otherwise {
            return Some((variant, otherwise));
        }
        let inner = inner_switch(arm).filter(|inner| inner.place == first.place)?;
        let (same, different): (Vec<_>, Vec<_>) =
            inner.arms.iter().partition(|&&(second, _)| second == variant);
        different.iter().all(|&(_, target)| target == otherwise).then_some(same[0])
    };
    let cases: Option<Vec<_>> = outer.arms.iter().map(when_equal).collect();
    let plan = cases.map(|cases| Plan { second: first.place, cases, otherwise });
    Some(plan.ok_or("some pair of different variants has an arm of its own"))
}

fn are_fields_of_one_tuple(first: Place, second: Place, body: &Body) -> bool {
    let is_field = |place: Place| matches!(place.projection[..], [Projection::Field(..)]);
    let is_tuple = matches!(body.locals[first.local].ty.kind(), TyKind::Tuple(_));
    first.local == second.local && is_tuple && is_field(first) && is_field(second)
}

fn compare_first(body: &mut Body, block: BasicBlock, outer: &EnumSwitch, plan: Plan) {
    let Plan { second, cases, otherwise } = plan;
    let switch = body.blocks[block].terminator.clone();
    let is_cleanup = body.blocks[block].is_cleanup;
    let first_tag = Place::from(outer.tag);
    let tag_ty = body.locals[outer.tag].ty;
    let second_tag = body.new_temporary_for(Purpose::Discriminant, tag_ty, switch.origin).into();
    let differ = body.new_temporary_for(Purpose::Check, Ty::bool(), switch.origin).into();

    let kind = TerminatorKind::SwitchInt { value: Operand::Move(first_tag), cases, otherwise };
    let terminator = Terminator { kind, ..switch };
    let equal = body.blocks.push(BasicBlockData { statements: Vec::new(), terminator, is_cleanup });

    let comparison = Rvalue::Binary(BinOp::Ne, Operand::Copy(first_tag), Operand::Move(second_tag));
    let data = &mut body.blocks[block];
    data.statements.extend([
        switch.statement(StatementKind::Assign(second_tag, Rvalue::Discriminant(second))),
        switch.statement(StatementKind::Assign(differ, comparison)),
    ]);
    data.terminator.kind = TerminatorKind::branch(Operand::Move(differ), otherwise, equal);
}
