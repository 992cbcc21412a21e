//! Where a `match` arm takes an enum apart only to put it together again, copies the enum.
//!
//! ```text
//! v = (r as Ok).0
//! _0 = Ok(v)                    =>      _0 = r
//! ```
//!
//! The switch that leads to the arm proves which variant `r` is. If the arm builds that variant of
//! the same type, from the same fields in the same order, it has built `r`. The statements before
//! must only carry those fields through temporaries, so that `r` is still as it was. If every arm
//! is like this, `SimplifyBranchSame` can then remove the switch.
//!
//! rustc has dropped this pass, which was found to be unsound. Its `GVN` does this job now.

use base::HashMap;
use mir::dataflow::{BitSet, borrowed_locals};
use mir::*;

use crate::enum_switch::EnumSwitch;
use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct SimplifyArmIdentity;

impl MirPass for SimplifyArmIdentity {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_unwritten();
        let entries = body.entry_counts();
        let borrowed = borrowed_locals(body);
        for block in body.blocks.indices() {
            let Some(switch) = EnumSwitch::at_end_of(block, cx, body) else { continue };
            let mut variants_of = HashMap::<BasicBlock, usize>::default();
            for &(_, arm) in &switch.arms {
                *variants_of.entry(arm).or_default() += 1;
            }

            // Only a block that is reached in just one way knows which variant it has.
            for (variant, &(_, block)) in (0..).zip(&switch.arms) {
                if entries[block] == 1 && variants_of[&block] == 1 {
                    let arm = Arm { block, matched: switch.place, variant, borrowed: &borrowed };
                    arm.simplify(body, journal);
                }
            }
        }
    }
}

/// A block that runs only when `matched` is this variant.
struct Arm<'a> {
    block: BasicBlock,
    matched: Place,
    variant: u32,
    borrowed: &'a BitSet,
}

impl Arm<'_> {
    fn simplify(&self, body: &mut Body, journal: &Journal) {
        let statements = &mut body.blocks[self.block].statements;
        let Some((index, carried)) = self.carried_fields(statements) else { return };
        let Some((built, Rvalue::Aggregate(AggregateKind::Adt(def, _, variant), fields))) =
            statements[index].as_assignment()
        else {
            return;
        };
        let ty = self.matched.ty(&body.locals);
        if *variant != self.variant || ty.head() != Some(types::TypeHead::Def(*def)) {
            return;
        }
        let at = Location { block: self.block, index };
        let is_in_order = (0..)
            .zip(fields)
            .all(|(number, &field)| self.field_in(field, &carried) == Some(number));
        let built_ty = built.ty(&body.locals);
        if built_ty != ty {
            journal.declined(at, |_| {
                format!("`{ty}` is matched and `{built_ty}` is built, and their layouts may differ")
            });
        } else if !is_in_order {
            journal.declined(at, |names| {
                format!(
                    "these are not just the fields of {}, in order",
                    names.describe(self.matched)
                )
            });
        } else if self.may_overlap(built) {
            journal.declined(at, |names| {
                format!("this may overwrite {}, which was matched", names.describe(self.matched))
            });
        } else {
            journal.applied(at, |names| {
                format!("this only puts {} together again", names.describe(self.matched))
            });
            // The fields are needed where they were, so they can no longer be moved out.
            for statement in &mut statements[..index] {
                statement.edit_operands(|operand| *operand = operand.copied());
            }
            let whole = Rvalue::Use(Operand::Copy(self.matched));
            statements[index].kind = StatementKind::Assign(built, whole);
        }
    }

    /// Follows the fields through the first statements. Gives the position of the first that does
    /// anything else, and the field that each local then holds.
    fn carried_fields(&self, statements: &[Statement]) -> Option<(usize, HashMap<Local, u32>)> {
        let mut carried = HashMap::default();
        let is_bystander = |local: &Local| self.matched.locals().all(|part| part != *local);
        for (index, statement) in statements.iter().enumerate() {
            if let Some(marked) = statement.marked_local().filter(is_bystander) {
                carried.remove(&marked);
            } else if let Some((place, &Rvalue::Use(operand))) = statement.as_assignment()
                && let Some(local) = place.as_local().filter(is_bystander)
                && !self.borrowed.contains(local.index())
                && let Some(field) = self.field_in(operand, &carried)
            {
                carried.insert(local, field);
            } else {
                return Some((index, carried));
            }
        }
        None
    }

    /// The field of the matched variant that `operand` gives, directly or by way of a local.
    fn field_in(&self, operand: Operand, carried: &HashMap<Local, u32>) -> Option<u32> {
        let place = operand.place()?;
        let mut steps = place.steps().rev();
        match (steps.next(), steps.next()) {
            (None, _) => carried.get(&place.local).copied(),
            (Some((_, Projection::Field(field, _))), Some((whole, Projection::Downcast(..)))) => {
                (whole == self.matched).then_some(field)
            }
            _ => None,
        }
    }

    fn may_overlap(&self, built: Place) -> bool {
        let is_exposed =
            |place: Place| place.is_indirect() || self.borrowed.contains(place.local.index());
        built.local == self.matched.local || (is_exposed(built) && is_exposed(self.matched))
    }
}
