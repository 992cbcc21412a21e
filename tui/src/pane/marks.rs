//! Finds the rows that have to do with the selection.

use std::ops::Range;

use base::Class;
use base::listing::Line;

use super::Row;
use crate::selection::{Selection, spans};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The row came from the selection.
    Own,
    /// The row has a reason that names a selected variable: its drop, say.
    Mentions,
    /// No row came from the selection, and this is from the nearest thing around it.
    Encloses,
}

pub(super) fn marks(lines: &[Line], rows: &[Row], selection: Selection) -> Vec<Option<Mark>> {
    let shown = || rows.iter().map(|row| &lines[row.line]);
    let is_own = |row: &Row| row.skipped == 0 && selection.touches(&lines[row.line]);
    let mut marks: Vec<_> = rows.iter().map(|row| is_own(row).then_some(Mark::Own)).collect();
    if marks.iter().all(Option::is_none) {
        let around = selection.enclosed_by(shown().flat_map(spans));
        let encloses = |line| spans(line).any(|span| Some(span) == around);
        return shown().map(|line| encloses(line).then_some(Mark::Encloses)).collect();
    }
    let mut variables = Vec::new();
    for (line, mark) in shown().zip(&mut marks) {
        if line.is_heading() {
            variables.clear();
        }
        variables.extend(declared(line, selection));
        let names = |sentence: &str| variables.iter().any(|name| sentence.contains(name));
        if line.reasons.iter().any(|reason| names(&reason.sentence)) {
            mark.get_or_insert(Mark::Mentions);
        }
    }
    marks
}

/// Each selected `name: Type` on a line, with the name quoted as a reason would quote it.
fn declared(line: &Line, selection: Selection) -> impl Iterator<Item = String> {
    line.segments.windows(2).filter_map(move |pair| {
        let is_declared = pair[0].class == Class::Name && pair[1].text == ": ";
        (is_declared && selection.covers(pair[0].anchor?)).then(|| format!("`{}`", pair[0].text))
    })
}

/// The runs of marked rows. A short gap does not end a run.
pub(super) fn clusters(marks: &[Option<Mark>]) -> Vec<Range<usize>> {
    const LONGEST_GAP: usize = 3;
    let marked: Vec<usize> = (0..marks.len()).filter(|&row| marks[row].is_some()).collect();
    let runs = marked.chunk_by(|above, below| below - above <= LONGEST_GAP + 1);
    runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
}
