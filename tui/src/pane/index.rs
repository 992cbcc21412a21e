//! Finds the rows that came from a part of the source, without looking at the others.
//!
//! A listing of a large program has a hundred thousand rows, and the selection moves with each key.

use base::listing::Line;
use base::{HashMap, Span, Symbol};

use super::Row;
use crate::selection::Selection;

/// For each file, the spans that rows and their reasons have, in the order in which they start.
#[derive(Default)]
pub(super) struct Index(HashMap<Symbol, Vec<Entry>>);

struct Entry {
    start: u32,
    end: u32,
    row: usize,
    /// The row's text came from here, and not merely a reason or a macro call around it.
    is_direct: bool,
}

impl Index {
    pub fn new(lines: &[Line], rows: &[Row]) -> Index {
        let mut files: HashMap<Symbol, Vec<Entry>> = HashMap::default();
        for (row, line) in rows.iter().map(|row| &lines[row.line]).enumerate() {
            let mut add = |Span { file, start, end, .. }, is_direct| {
                files.entry(file).or_default().push(Entry { start, end, row, is_direct });
            };
            for span in line.spans() {
                add(span, true);
            }
            let calls = line.spans().flat_map(|span| span.backtrace().skip(1));
            let reasons = line.reasons.iter().filter_map(|reason| reason.anchor.as_span());
            for span in calls.chain(reasons.flat_map(Span::backtrace)) {
                add(span, false);
            }
        }

        for entries in files.values_mut() {
            entries.sort_by_key(|entry| entry.start);
        }
        Index(files)
    }

    /// The rows that have a span which starts inside the selection, in order.
    pub fn rows_near(&self, selection: Selection) -> Vec<usize> {
        let entries = self.starting_by_the_end_of(selection).iter().rev();
        let inside = entries.take_while(|entry| entry.start >= selection.span().start);
        let mut rows: Vec<usize> = inside.map(|entry| entry.row).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// The rows that came from the innermost span around the selection.
    pub fn rows_around(&self, selection: Selection) -> Vec<usize> {
        let span = |entry: &Entry| Span::new(selection.span().file, entry.start, entry.end);
        let runs = self.starting_by_the_end_of(selection).chunk_by(|a, b| a.start == b.start);
        // Of two spans around the selection, the one that starts later is the inner.
        for run in runs.rev() {
            let direct = || run.iter().filter(|entry| entry.is_direct);
            if let Some(around) = selection.enclosed_by(direct().map(span)) {
                return direct().filter(|entry| span(entry) == around).map(|it| it.row).collect();
            }
        }
        Vec::new()
    }

    fn starting_by_the_end_of(&self, selection: Selection) -> &[Entry] {
        let Span { file, end, .. } = selection.span();
        let entries = self.0.get(&file).map_or(&[][..], Vec::as_slice);
        &entries[..entries.partition_point(|entry| entry.start <= end)]
    }
}
