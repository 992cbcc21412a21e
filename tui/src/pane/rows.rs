//! Chooses the lines of a listing that are worth a row on the screen.

use base::listing::{Change, Line};
use base::{HashSet, IndexMap, Noise};

/// Unchanged lines kept on each side of a change.
const CONTEXT: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DiffStyle {
    #[default]
    Unified,
    SideBySide,
    /// The result alone, with nothing left out.
    Whole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub shows_noise: bool,
    /// `None` if the listing is not a diff.
    pub diff: Option<DiffStyle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// An index into the listing.
    pub line: usize,
    /// For a changed line, the one that it replaces or is replaced by.
    pub partner: Option<usize>,
    /// How many lines are folded under this one.
    pub folded: usize,
    /// If not zero, the row stands for this many unchanged lines, and shows none of them.
    pub skipped: usize,
}

/// The rows, and how many lines of each kind of noise were left out.
pub(super) fn rows(
    lines: &[Line],
    filter: Filter,
    folds: &HashSet<usize>,
) -> (Vec<Row>, IndexMap<Noise, usize>) {
    let is_hidden = noise_filter(lines, filter);
    let mut rows = Vec::new();
    let mut hidden = IndexMap::default();
    for (index, line) in lines.iter().enumerate() {
        match line.noise {
            Some(_) if is_hidden(line) && is_blank(line) => {}
            Some(noise) if is_hidden(line) => *hidden.entry(noise).or_default() += 1,
            Some(_) | None => add_row(&mut rows, lines, index, folds),
        }
    }

    if let Some(style) = filter.diff {
        rows = as_diff(lines, rows, style);
    }
    (rows, hidden)
}

/// Says of a line of noise whether to hide it.
fn noise_filter(lines: &[Line], filter: Filter) -> impl Fn(&Line) -> bool {
    let is_quiet = |line: &Line| line.noise.is_none();
    let has_quiet_line = lines.iter().any(is_quiet);
    let has_quiet_change = lines.iter().any(|line| is_quiet(line) && line.change.is_some());
    move |line| {
        // If there is nothing but noise, or only noise has changed, then the noise is the news.
        let is_news = !has_quiet_line || (line.change.is_some() && !has_quiet_change);
        !filter.shows_noise && !is_news
    }
}

/// A line gets no row if it is folded away, or is one blank line after another.
fn add_row(rows: &mut Vec<Row>, lines: &[Line], index: usize, folds: &HashSet<usize>) {
    let line = &lines[index];
    if let Some(last) = rows.last_mut() {
        let above = &lines[last.line];
        if folds.contains(&last.line) && above.depth < line.depth {
            last.folded += 1;
            return;
        }
        if is_blank(above) && is_blank(line) {
            return;
        }
    }
    rows.push(Row { line: index, partner: None, folded: 0, skipped: 0 });
}

fn is_blank(line: &Line) -> bool {
    line.segments.is_empty()
}

fn as_diff(lines: &[Line], mut rows: Vec<Row>, style: DiffStyle) -> Vec<Row> {
    pair_up(lines, &mut rows);
    let change = |row: &Row| lines[row.line].change;
    match style {
        DiffStyle::Unified => near_changes(lines, &rows),
        // A line that replaces another is drawn beside it, in that one's row.
        DiffStyle::SideBySide => {
            rows.retain(|row| change(row) != Some(Change::Added) || row.partner.is_none());
            near_changes(lines, &rows)
        }
        DiffStyle::Whole => {
            rows.retain(|row| change(row) != Some(Change::Removed));
            rows
        }
    }
}

fn pair_up(lines: &[Line], rows: &mut [Row]) {
    let changes: Vec<Option<Change>> = rows.iter().map(|row| lines[row.line].change).collect();
    for (at, partner) in Change::partners(&changes).into_iter().enumerate() {
        rows[at].partner = partner.map(|other| rows[other].line);
    }
}

/// Keeps the first row, which names the body, and the rows around each change.
fn near_changes(lines: &[Line], rows: &[Row]) -> Vec<Row> {
    let has_change = |rows: &[Row]| rows.iter().any(|row| lines[row.line].change.is_some());
    if !has_change(rows) {
        return rows.to_vec();
    }
    let around = |at: usize| &rows[at.saturating_sub(CONTEXT)..rows.len().min(at + CONTEXT + 1)];
    let is_near: Vec<bool> = (0..rows.len()).map(|at| at == 0 || has_change(around(at))).collect();

    let mut kept = Vec::new();
    let mut start = 0;
    for alike in is_near.chunk_by(|a, b| a == b) {
        let run = &rows[start..start + alike.len()];
        // To say that two lines are left out would save next to nothing.
        if is_near[start] || run.len() <= 2 {
            kept.extend(run);
        } else {
            kept.push(Row { skipped: run.len(), ..run[0] });
        }
        start += run.len();
    }
    kept
}
