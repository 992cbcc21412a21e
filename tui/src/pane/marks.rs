//! Finds the rows that have to do with the selection.

use std::collections::BTreeMap;
use std::ops::Range;

use base::Class;
use base::listing::Line;

use super::Row;
use super::index::Index;
use crate::selection::Selection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The row came from the selection.
    Own,
    /// The row has a reason that names a selected variable: its drop, say.
    Mentions,
    /// No row came from the selection, and this is from the nearest thing around it.
    Encloses,
}

/// The marked rows, in order.
pub(crate) type Marks = BTreeMap<usize, Mark>;

pub(super) fn marks(lines: &[Line], rows: &[Row], index: &Index, selection: Selection) -> Marks {
    let line = |row: usize| &lines[rows[row].line];
    let mut own = index.rows_near(selection);
    own.retain(|&row| rows[row].skipped == 0 && selection.touches(line(row)));
    if own.is_empty() {
        return index.rows_around(selection).into_iter().map(|row| (row, Mark::Encloses)).collect();
    }

    let mut marks: Marks = own.iter().map(|&row| (row, Mark::Own)).collect();
    for &row in &own {
        for variable in declared(line(row), selection) {
            let rest = (row + 1..rows.len()).take_while(|&later| !starts_item(line(later)));
            for later in rest.filter(|&later| mentions(line(later), &variable)) {
                marks.entry(later).or_insert(Mark::Mentions);
            }
        }
    }
    marks
}

fn mentions(line: &Line, variable: &str) -> bool {
    line.reasons.iter().any(|reason| reason.sentence.contains(variable))
}

/// Beyond such a line, the same name is another variable.
fn starts_item(line: &Line) -> bool {
    let is_keyword = line.segments.first().is_some_and(|first| first.class == Class::Keyword);
    line.is_heading() || (line.depth == 0 && is_keyword)
}

/// Each selected `name: Type` on a line, with the name quoted as a reason would quote it.
fn declared(line: &Line, selection: Selection) -> impl Iterator<Item = String> {
    line.segments.windows(2).filter_map(move |pair| {
        let is_declared = pair[0].class == Class::Name && pair[1].text == ": ";
        (is_declared && selection.covers(pair[0].anchor?)).then(|| format!("`{}`", pair[0].text))
    })
}

/// The runs of marked rows. A short gap does not end a run.
pub(super) fn clusters(marks: &Marks) -> Vec<Range<usize>> {
    const LONGEST_GAP: usize = 3;
    let marked: Vec<usize> = marks.keys().copied().collect();
    let runs = marked.chunk_by(|above, below| below - above <= LONGEST_GAP + 1);
    runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
}
