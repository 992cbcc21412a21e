//! Chooses the next test, sorts the rows by its outcome, and writes the branch.

use base::{IndexMap, Origin};
use hir::LangItem;
use mir::*;
use types::thir::{Pat, PatKind};
use types::*;

use super::Leaf;
use super::rows::Row;
use crate::builder::Builder;
use crate::places::pointers_to;

impl Builder<'_> {
    /// Writes the code that finds the first matching row, or else goes to `no_match`. Returns the
    /// blocks at which a row has matched, for the caller to go on from.
    pub(super) fn sort(
        &mut self,
        origin: Origin,
        rows: Vec<Row>,
        no_match: BasicBlock,
    ) -> Vec<Leaf> {
        let mut waiting = self.with_alternatives_apart(rows);
        // Reversed, so that the first row is the cheap one to take.
        waiting.reverse();

        // Each round takes some rows from the front. If none of them matches, control comes to
        // `next_round`, where the rest are tried.
        let mut leaves = Vec::new();
        while let Some(first) = waiting.last() {
            let next_round = self.new_block();
            if let Some(&(place, pat)) = first.checks.first() {
                // The last row fails straight to `no_match`, which saves a jump.
                let otherwise = if waiting.len() == 1 { no_match } else { next_round };
                for (block, rows) in self.test(origin, place, pat, &mut waiting, otherwise) {
                    self.block = block;
                    leaves.extend(base::with_stack(|| self.sort(origin, rows, otherwise)));
                }
            } else {
                // It has nothing left to check. Only its guard can still send control on.
                let Row { arm, bindings, has_guard, .. } = waiting.pop().expect("it is the first");
                let otherwise = has_guard.then_some(next_round);
                leaves.push(Leaf { arm, bindings, block: self.block, otherwise });
            }
            self.block = next_round;
        }
        self.terminate(origin, TerminatorKind::Goto { target: no_match });
        leaves
    }

    /// `A | B` becomes two rows, unless it binds nothing and can be tested as one pattern.
    fn with_alternatives_apart<'thir>(&self, rows: Vec<Row<'thir>>) -> Vec<Row<'thir>> {
        let mut apart = Vec::new();
        for row in rows {
            if row.starts_with_plain_alternatives() {
                apart.push(row);
            } else {
                row.expand_into(self.cx, &mut apart);
            }
        }
        apart
    }

    /// Tests `place` as `pat` needs, and takes from `waiting` the rows that the outcome settles.
    /// Returns each block that the test leads to, with the rows that are still possible there.
    fn test<'thir>(
        &mut self,
        origin: Origin,
        place: Place,
        pat: &Pat,
        waiting: &mut Vec<Row<'thir>>,
        otherwise: BasicBlock,
    ) -> Vec<(BasicBlock, Vec<Row<'thir>>)> {
        // A guard must not change what has been tested, or the way to it.
        self.tested.extend(pointers_to(place).chain([place]));

        if self.case_of(pat).is_some() {
            return self.switch(origin, place, pat.ty, waiting, otherwise);
        }
        let mut row = waiting.pop().expect("the pattern came from it");
        self.test_alone(place, pat, otherwise);
        row.replace_check_by_parts(self.cx, 0);
        vec![(self.block, vec![row])]
    }

    /// The value that a `SwitchInt` would list for this pattern, if it is of a kind that has one.
    fn case_of(&self, pat: &Pat) -> Option<u128> {
        match (&pat.kind, pat.ty.kind()) {
            (&PatKind::Scalar(bits), TyKind::Int(_) | TyKind::Bool | TyKind::Char) => Some(bits),
            (&PatKind::Fields { variant: Some(variant), .. }, TyKind::Adt(def, _)) => {
                Some(self.cx.discriminants(def).get(variant as usize).copied().unwrap_or(0))
            }
            _ => None,
        }
    }

    /// A test with one outcome for each value that some row wants `place` to have.
    fn switch<'thir>(
        &mut self,
        origin: Origin,
        place: Place,
        ty: Ty,
        waiting: &mut Vec<Row<'thir>>,
        mut otherwise: BasicBlock,
    ) -> Vec<(BasicBlock, Vec<Row<'thir>>)> {
        let by_case = self.take_rows_by_case(place, waiting);
        self.explain_end_of(self.block, origin, |this, code| {
            let patterns = base::counted(by_case.values().map(Vec::len).sum::<usize>(), "pattern");
            match this.name_of(place) {
                Some(tested) => format!("one test of the `{ty}` in `{tested}` serves {patterns}"),
                None => format!("at `{code}`, one test of the `{ty}` serves {patterns}"),
            }
        });

        let (value, possible_cases) = self.value_to_switch_on(origin, place, ty);
        let cases: Vec<_> = by_case.keys().map(|&case| (case, self.new_block())).collect();
        if Some(cases.len()) == possible_cases {
            otherwise = self.add_block(origin, TerminatorKind::Unreachable, false);
        }
        let outcomes = cases.iter().map(|&(_, block)| block).zip(by_case.into_values()).collect();
        self.terminate(origin, TerminatorKind::SwitchInt { value, cases, otherwise });
        outcomes
    }

    /// Takes rows for as long as each wants one value of `place`. The first that does not stops the
    /// rest, since they must not be tried before it.
    fn take_rows_by_case<'thir>(
        &self,
        place: Place,
        waiting: &mut Vec<Row<'thir>>,
    ) -> IndexMap<u128, Vec<Row<'thir>>> {
        let mut by_case: IndexMap<u128, Vec<Row>> = IndexMap::default();
        while let Some(row) = waiting.last()
            && let Some(position) = row.checks.iter().position(|&(checked, _)| checked == place)
            && let Some(case) = self.case_of(row.checks[position].1)
        {
            let mut row = waiting.pop().expect("it was just seen");
            row.replace_check_by_parts(self.cx, position);
            by_case.entry(case).or_default().push(row);
        }
        by_case
    }

    /// A number, or an enum's discriminant. Also how many values it can have, if they are few.
    fn value_to_switch_on(
        &mut self,
        origin: Origin,
        place: Place,
        ty: Ty,
    ) -> (Operand, Option<usize>) {
        let TyKind::Adt(def, _) = ty.kind() else {
            return (Operand::Copy(place), (ty == Ty::bool()).then_some(2));
        };
        let adt = self.cx.adt_def(def);
        let tag_ty = Ty::int(adt.discriminant_ty());
        let tag =
            self.compute_for(Purpose::Discriminant, origin, tag_ty, Rvalue::Discriminant(place));
        (Operand::Move(tag), Some(adt.variants.len()))
    }

    /// A test with two outcomes, which says nothing about other rows. Goes on where it passes.
    fn test_alone(&mut self, place: Place, pat: &Pat, otherwise: BasicBlock) {
        let origin = pat.id.into();
        let value = Operand::Copy(place);
        let require = |this: &mut Self, op, left, right| {
            let holds = this.compare(origin, op, left, right);
            this.continue_after(origin, |then| TerminatorKind::branch(holds, then, otherwise));
        };

        match &pat.kind {
            // A float or a pointer, which no switch can take.
            &PatKind::Scalar(bits) => {
                require(self, BinOp::Eq, value, Operand::scalar(pat.ty, bits))
            }
            &PatKind::Range { start, end, inclusive } => {
                let below = if inclusive { BinOp::Le } else { BinOp::Lt };
                if let Some(start) = start {
                    require(self, BinOp::Le, Operand::scalar(pat.ty, start), value);
                }
                if let Some(end) = end {
                    require(self, below, value, Operand::scalar(pat.ty, end));
                }
            }
            PatKind::Slice { before, rest, after } => {
                let length =
                    self.compute_for(Purpose::Check, origin, Ty::usize(), Rvalue::Len(place));
                let length = Operand::Move(length);
                let needed = Operand::scalar(Ty::usize(), (before.len() + after.len()) as u128);
                require(self, if rest.is_some() { BinOp::Ge } else { BinOp::Eq }, length, needed);
            }
            &PatKind::Text(text) => {
                let equal = self.compare_text(origin, place, text);
                self.continue_after(origin, |then| TerminatorKind::branch(equal, then, otherwise));
            }
            PatKind::Or(_) => self.test_alternatives(place, pat, otherwise),
            PatKind::Wild | PatKind::Binding(..) | PatKind::Deref(_) | PatKind::Fields { .. } => {
                base::bug!("this pattern needs no test of its own")
            }
        }
    }

    /// Alternatives that bind nothing are a little `match` of their own, whose leaves join again.
    fn test_alternatives(&mut self, place: Place, pat: &Pat, otherwise: BasicBlock) {
        let join = self.new_block();
        for leaf in self.sort(pat.id.into(), vec![Row::new(self.cx, place, pat)], otherwise) {
            self.block = leaf.block;
            self.goto(pat.id.into(), join);
        }
        self.block = join;
    }

    /// Calls the library's `<str as PartialEq>::eq`.
    fn compare_text(&mut self, origin: Origin, place: Place, text: AllocId) -> Operand {
        let ty = Ty::str_ref();
        let method = self.cx.lang_member(LangItem::PartialEq, "eq");
        let trait_args = GenericArgs::of_types([Ty::new(TyKind::Str); 2]);
        let callee = Operand::function(method, self.cx.with_erased_lifetimes(method, trait_args));
        let borrow = Rvalue::Ref(BorrowKind::Shared, place);
        let left = Operand::Move(self.compute_for(Purpose::Check, origin, ty, borrow));
        let right = Operand::Constant(Constant { ty, kind: ConstantKind::Bytes(text) });
        let equal = Place::from(self.temporary(Ty::bool(), origin));
        self.body.locals[equal.local].purpose = Purpose::Check;
        self.call(origin, equal, callee, vec![left, right]);
        Operand::Move(equal)
    }
}
