//! Finds the arms of a `match` that no value can reach.
//!
//! This is the question of [exhaustiveness](super) turned round. There we ask if a wildcard after
//! the last arm would match anything new. Here we ask it of each arm's own pattern, the *candidate*:
//!
//! ```text
//! Some(0..=9)
//! Some(5)           under `Some` and then under `5`, a row is left above it: unreachable
//! Some(5..=10)      under `Some` and then under `10`, no row is left: useful
//! ```

use types::thir::{Arm, Pat, PatKind};

use super::constructors::Constructor;
use super::earlier_arms::EarlierArms;
use super::missing::is_mentioned;
use super::rows::{Row, SplitRow, split};
use super::{Column, Table};
use crate::errors;

impl Table<'_> {
    pub(super) fn warn_of_unreachable_arms(&self, arms: &[Arm]) {
        let mut earlier = EarlierArms::default();
        for arm in arms {
            let row = vec![Some(&arm.pat)];
            let column = Column { ty: arm.pat.ty, is_valid: false };
            if !self.is_useful(&earlier.rivals_of(&arm.pat), row, vec![column]) {
                self.cx.emit(errors::unreachable_arm(arm.pat.id));
            }
            if arm.guard.is_none() {
                earlier.add(&arm.pat);
            }
        }
    }

    /// Whether some value matches `candidate`, and none of `rows`.
    fn is_useful(&self, rows: &[Row], mut candidate: Row, mut columns: Vec<Column>) -> bool {
        if rows.is_empty() {
            return true;
        }
        // A row that has come through every column takes all that the candidate does.
        let Some(column) = columns.pop() else { return false };

        let mut alternatives = Vec::new();
        split(candidate.pop().flatten(), candidate, &mut alternatives);
        alternatives.iter().any(|candidate| self.is_split_useful(rows, candidate, column, &columns))
    }

    /// The same, for a candidate whose pattern in `column` has no alternatives.
    fn is_split_useful(
        &self,
        rows: &[Row],
        candidate: &SplitRow,
        column: Column,
        others: &[Column],
    ) -> bool {
        let rows = rivals(rows, candidate.head);
        self.count_steps(rows.len());

        let constructors = self.constructors_for(candidate, column, &rows);
        // An arm for a type with no values is given the benefit of the doubt.
        if constructors.is_empty() {
            return true;
        }
        constructors.into_iter().any(|constructor| {
            let fields = self.fields(column, constructor);
            let rows = rows.iter().filter(|row| takes(row, constructor, candidate));
            let rows: Vec<Row> = rows.map(|row| row.specialized(fields.len())).collect();
            let columns = others.iter().chain(fields.iter().rev()).copied().collect();
            base::with_stack(|| self.is_useful(&rows, candidate.specialized(fields.len()), columns))
        })
    }

    /// The constructors that the candidate allows, or the best one of them to look under.
    fn constructors_for(
        &self,
        candidate: &SplitRow,
        column: Column,
        rows: &[SplitRow],
    ) -> Vec<Constructor> {
        let heads: Vec<&Pat> = rows.iter().chain([candidate]).filter_map(|row| row.head).collect();
        let mut constructors = self.constructors(column, &heads);

        // A string or a float is one of the other values. A variant is not.
        let is_other =
            candidate.head.is_some_and(|head| !matches!(head.kind, PatKind::Fields { .. }));
        constructors
            .retain(|&one| candidate.allows(one) || (one == Constructor::Other && is_other));

        // One that is left to wildcards alone has the fewest rows against it.
        match constructors.iter().find(|&&one| !is_mentioned(one, &heads)) {
            Some(&unmentioned) => vec![unmentioned],
            None => constructors,
        }
    }
}

/// The rows, split, less those whose head is plainly another value. That is a quick way to pass
/// over most rows of a long `match`.
fn rivals<'thir>(rows: &[Row<'thir>], own: Option<&Pat>) -> Vec<SplitRow<'thir>> {
    let mut rivals = Vec::new();
    for (&head, rest) in rows.iter().filter_map(|row| row.split_last()) {
        if !own.zip(head).is_some_and(|(own, head)| are_different_values(own, head)) {
            split(head, rest.to_vec(), &mut rivals);
        }
    }
    rivals
}

fn are_different_values(a: &Pat, b: &Pat) -> bool {
    match (&a.kind, &b.kind) {
        (PatKind::Scalar(a), PatKind::Scalar(b)) => a != b,
        (PatKind::Fields { variant: a, .. }, PatKind::Fields { variant: b, .. }) => a != b,
        _ => false,
    }
}

/// Whether `row` takes what the candidate does under `constructor`. Among the other values, the
/// string `"a"` takes `"a"`.
fn takes(row: &SplitRow, constructor: Constructor, candidate: &SplitRow) -> bool {
    let is_same = || row.head.zip(candidate.head).is_some_and(|(head, own)| head.kind == own.kind);
    row.allows(constructor) || (constructor == Constructor::Other && is_same())
}
