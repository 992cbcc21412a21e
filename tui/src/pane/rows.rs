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
    // If there is nothing but noise, or only noise has changed, then the noise is the news.
    let is_quiet = |line: &Line| line.noise.is_none();
    let has_quiet_line = lines.iter().any(is_quiet);
    let has_quiet_change = lines.iter().any(|line| is_quiet(line) && line.change.is_some());
    let shows = |line: &Line| {
        filter.shows_noise || !has_quiet_line || (line.change.is_some() && !has_quiet_change)
    };
    let (mut rows, mut hidden) = (Vec::<Row>::new(), IndexMap::default());
    for (index, line) in lines.iter().enumerate() {
        match (line.noise.filter(|_| !shows(line)), rows.last_mut()) {
            (Some(_), _) if line.segments.is_empty() => {}
            (Some(noise), _) => *hidden.entry(noise).or_default() += 1,
            (_, Some(last))
                if folds.contains(&last.line) && lines[last.line].depth < line.depth =>
            {
                last.folded += 1;
            }
            (_, Some(last)) if line.segments.is_empty() && lines[last.line].segments.is_empty() => {
            }
            _ => rows.push(Row { line: index, partner: None, folded: 0, skipped: 0 }),
        }
    }
    if let Some(style) = filter.diff {
        pair_up(lines, &mut rows);
        let is = |row: &Row, change| lines[row.line].change == Some(change);
        match style {
            DiffStyle::Whole => rows.retain(|row| !is(row, Change::Removed)),
            DiffStyle::SideBySide => {
                rows.retain(|it| !is(it, Change::Added) || it.partner.is_none())
            }
            DiffStyle::Unified => {}
        }
        if style != DiffStyle::Whole {
            rows = near_changes(lines, &rows);
        }
    }
    (rows, hidden)
}

/// Where added lines follow removed ones, the first replaces the first, and so on.
fn pair_up(lines: &[Line], rows: &mut [Row]) {
    let mut runs =
        rows.chunk_by_mut(|a, b| lines[a.line].change == lines[b.line].change).peekable();
    while let Some(removed) = runs.next() {
        let is = |run: &[Row], change| lines[run[0].line].change == Some(change);
        if is(removed, Change::Removed)
            && let Some(added) = runs.next_if(|run| is(run, Change::Added))
        {
            for (old, new) in removed.iter_mut().zip(added) {
                (old.partner, new.partner) = (Some(new.line), Some(old.line));
            }
        }
    }
}

/// Keeps the first row, which names the body, and the rows around each change.
fn near_changes(lines: &[Line], rows: &[Row]) -> Vec<Row> {
    let has_change = |rows: &[Row]| rows.iter().any(|row| lines[row.line].change.is_some());
    if !has_change(rows) {
        return rows.to_vec();
    }
    let around = |at: usize| &rows[at.saturating_sub(CONTEXT)..rows.len().min(at + CONTEXT + 1)];
    let judged: Vec<(Row, bool)> = rows
        .iter()
        .enumerate()
        .map(|(at, &row)| (row, at == 0 || has_change(around(at))))
        .collect();
    let mut kept = Vec::new();
    for run in judged.chunk_by(|a, b| a.1 == b.1) {
        match run[0] {
            (first, false) if run.len() > 2 => kept.push(Row { skipped: run.len(), ..first }),
            _ => kept.extend(run.iter().map(|&(row, _)| row)),
        }
    }
    kept
}
