//! The search for values that no row of a table matches. [The module](super) has an example.

use types::thir::Pat;

use super::constructors::{Constructor, allows};
use super::rows::{Row, SplitRow, split};
use super::{Column, Table};
use crate::errors::MOST_NAMED;

/// A value that no row matches, written as a pattern for each column. Like a row, it has its first
/// column last.
type Witness = Vec<String>;

impl Table<'_> {
    /// Some values of the column's type that none of `patterns` matches, each written as a pattern.
    pub(super) fn missing_values<'thir>(
        &self,
        patterns: impl IntoIterator<Item = &'thir Pat>,
        column: Column,
    ) -> Vec<String> {
        let rows = patterns.into_iter().map(|pat| vec![Some(pat)]).collect();
        self.missing(rows, vec![column]).into_iter().flatten().collect()
    }

    /// Values for the `columns` that no row matches. In a row, `None` is a wildcard.
    fn missing(&self, rows: Vec<Row>, mut columns: Vec<Column>) -> Vec<Witness> {
        // A row of wildcards takes everything. That includes a row with no columns.
        if rows.iter().any(|row| row.iter().all(Option::is_none)) {
            return Vec::new();
        }
        // So if no column is left, no row is, and the way here has spelled out a missing value.
        let Some(column) = columns.pop() else { return vec![Witness::new()] };

        let rows = split_all(rows);
        self.count_steps(rows.len());
        // The patterns in this column, other than wildcards.
        let heads: Vec<&Pat> = rows.iter().filter_map(|row| row.head).collect();

        // If there are none, every constructor keeps the same rows, and so fares as the first does.
        let all_fare_alike = heads.is_empty();
        let mut found = Vec::new();
        for constructor in self.worth_trying(column, &heads) {
            found.extend(self.missing_under(constructor, column, &columns, &rows, &heads));
            let is_settled =
                all_fare_alike && (found.is_empty() || is_written_as_wildcard(&heads, &columns));
            if is_settled || found.len() > MOST_NAMED {
                break;
            }
        }
        found
    }

    /// The constructors that no head mentions, if there are any, and otherwise all of them.
    fn worth_trying(&self, column: Column, heads: &[&Pat]) -> Vec<Constructor> {
        let all = self.constructors(column, heads);
        let unmentioned = all.iter().copied().filter(|&one| !is_mentioned(one, heads));
        let unmentioned: Vec<Constructor> = unmentioned.take(MOST_NAMED + 1).collect();
        if unmentioned.is_empty() { all } else { unmentioned }
    }

    /// The missing values that have `constructor` in `column`, which comes before the `others`.
    fn missing_under(
        &self,
        constructor: Constructor,
        column: Column,
        others: &[Column],
        rows: &[SplitRow],
        heads: &[&Pat],
    ) -> Vec<Witness> {
        // We look inside a constructor only if some pattern does, or a recursive type would lead
        // down for ever.
        let fields = self.fields(column, constructor);
        let opened = if is_mentioned(constructor, heads) { fields.len() } else { 0 };

        let rows = rows.iter().filter(|row| row.allows(constructor));
        let rows = rows.map(|row| row.specialized(opened)).collect();
        let columns = others.iter().chain(fields[..opened].iter().rev()).copied().collect();
        let mut witnesses = base::with_stack(|| self.missing(rows, columns));

        // In each, the fields are put back together as one value of this column.
        for witness in &mut witnesses {
            let mut parts: Vec<String> = witness.drain(witness.len() - opened..).rev().collect();
            parts.resize(fields.len(), "_".to_owned());
            witness.push(if is_written_as_wildcard(heads, others) {
                "_".to_owned()
            } else {
                self.spell(column.ty, constructor, &parts, heads)
            });
        }
        witnesses
    }
}

/// Whether a witness says `_` for a column that no row looks at. `(_, false)` is a better example
/// than `(true, false)`, if the first column makes no difference. But the last column is spelled
/// out, so that `match flag {}` is told of `false` and `true`.
fn is_written_as_wildcard(heads: &[&Pat], later_columns: &[Column]) -> bool {
    heads.is_empty() && !later_columns.is_empty()
}

fn split_all(rows: Vec<Row>) -> Vec<SplitRow> {
    let mut split_rows = Vec::new();
    for mut row in rows {
        let head = row.pop().expect("a row has a pattern for each column");
        split(head, row, &mut split_rows);
    }
    split_rows
}

pub(super) fn is_mentioned(constructor: Constructor, heads: &[&Pat]) -> bool {
    heads.iter().any(|head| allows(head, constructor))
}
