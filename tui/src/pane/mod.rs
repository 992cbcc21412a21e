//! A listing with a cursor in it. Every part of the screen that scrolls is one of these.

mod index;
mod marks;
mod rows;

use std::ops::Range;
use std::sync::Arc;

use base::listing::Line;
use base::{Anchor, HashSet, IndexMap, Listing, Noise};
use ratatui::layout::Rect;

use crate::selection::Selection;
pub(crate) use base::listing::arrows::continued;
use index::Index;
pub(crate) use marks::{Mark, Marks};
pub(crate) use rows::{DiffStyle, Filter, Row};

#[derive(Default)]
pub(crate) struct Pane {
    pub title: String,
    /// What to say in place of the rows, if there are none.
    pub placeholder: String,
    pub listing: Arc<Listing>,
    pub filter: Filter,
    /// Whether it holds a source file, whose lines have numbers.
    pub is_numbered: bool,
    pub rows: Vec<Row>,
    pub hidden: IndexMap<Noise, usize>,
    index: Index,
    /// The rows that a step added or removed.
    changes: Vec<usize>,
    pub marks: Marks,
    /// One for each row, or none at all.
    pub arrows: Vec<String>,
    /// The lines whose subtrees are folded.
    folds: HashSet<usize>,
    pub cursor: usize,
    /// The first row on the screen.
    pub top: usize,
    /// Rows to bring on to the screen, once its height is known.
    wanted: Option<Range<usize>>,
    height: usize,
    pub drawn: Vec<Drawn>,
}

/// One row of the screen, as it was last drawn.
pub(crate) struct Drawn {
    pub area: Rect,
    pub row: usize,
    /// What each cell came from.
    pub anchors: Vec<Option<Anchor>>,
}

impl Pane {
    pub fn of(title: impl Into<String>, listing: Listing) -> Pane {
        let mut pane = Pane { title: title.into(), ..Pane::default() };
        pane.show(Arc::new(listing), Filter::default());
        pane
    }

    /// Replaces the rows. The cursor stays on its line, or as near as it can.
    pub fn show(&mut self, listing: Arc<Listing>, filter: Filter) {
        if self.listing != listing {
            self.folds.clear();
        } else if self.filter == filter {
            return;
        }
        self.lay_out(listing, filter);
    }

    fn lay_out(&mut self, listing: Arc<Listing>, filter: Filter) {
        let line = self.rows.get(self.cursor).map_or(0, |row| row.line);
        let height_on_screen = self.cursor.saturating_sub(self.top);

        (self.rows, self.hidden) = rows::rows(&listing.lines, filter, &self.folds);
        self.index = Index::new(&listing.lines, &self.rows);
        let is_changed = |&row: &usize| listing.lines[self.rows[row].line].change.is_some();
        self.changes = (0..self.rows.len()).filter(is_changed).collect();
        self.listing = listing;
        self.filter = filter;
        self.marks.clear();
        self.arrows.clear();

        // The cursor's line stays as far down the screen as it was.
        let cursor = self.row_of(line);
        if cursor != self.cursor {
            self.cursor = cursor;
            self.top = cursor.saturating_sub(height_on_screen);
        }
    }

    pub fn mark(&mut self, selection: Selection) {
        self.marks = marks::marks(&self.listing.lines, &self.rows, &self.index, selection);
    }

    pub fn show_arrows(&mut self, are_shown: bool) {
        if !are_shown {
            self.arrows.clear();
        } else if self.arrows.is_empty() {
            let shown: Vec<_> = self.rows.iter().map(|row| &self.listing.lines[row.line]).collect();
            self.arrows = base::listing::arrows::margins(&shown);
        }
    }

    /// The lines that may have a reason about the selection.
    pub fn lines_near(&self, selection: Selection) -> impl Iterator<Item = &Line> {
        self.index.rows_near(selection).into_iter().filter_map(|row| self.line(row))
    }

    /// The row that shows a line, or hides it.
    fn row_of(&self, line: usize) -> usize {
        self.rows.partition_point(|row| row.line <= line).saturating_sub(1)
    }

    pub fn line(&self, row: usize) -> Option<&Line> {
        self.rows.get(row).map(|row| &self.listing.lines[row.line])
    }

    pub fn mark_of(&self, row: usize) -> Option<Mark> {
        self.marks.get(&row).copied()
    }

    /// The lines that came from the selection or mention it.
    pub fn marked_lines(&self) -> impl Iterator<Item = &Line> {
        let marked = self.marks.iter().filter(|(_, mark)| **mark != Mark::Encloses);
        marked.filter_map(|(&row, _)| self.line(row))
    }

    pub fn clusters(&self) -> Vec<Range<usize>> {
        marks::clusters(&self.marks)
    }

    /// Two listings may differ nearly everywhere. This goes to where most of the selection does.
    pub fn go_to_difference(&mut self) {
        let differs = |rows: &Range<usize>| self.changes.iter().any(|row| rows.contains(row));
        match self.clusters().into_iter().filter(differs).rev().max_by_key(Range::len) {
            Some(rows) => self.go_to_all(rows),
            None => self.go_to_marks(),
        }
    }

    /// Goes to where most of the selection is. In a diff, the changes come before that.
    pub fn go_to_marks(&mut self) {
        let own_change = self.changes.iter().find(|&&row| self.mark_of(row) == Some(Mark::Own));
        let ends = own_change.or(self.changes.first()).zip(self.changes.last());
        let changes = ends.map(|(&first, &last)| first..last + 1);
        // Of several that are largest, `max_by_key` gives the last.
        let largest = self.clusters().into_iter().rev().max_by_key(Range::len);
        if let Some(rows) = changes.or(largest) {
            self.go_to_all(rows);
        }
    }

    /// Puts the cursor on the first of `rows`, and shows as many of the others as will fit.
    pub fn go_to_all(&mut self, rows: Range<usize>) {
        self.cursor = rows.start.min(self.rows.len().saturating_sub(1));
        self.wanted = Some(self.cursor..rows.end.max(self.cursor + 1));
    }

    pub fn go_to(&mut self, row: usize) {
        self.go_to_all(row..row);
    }

    pub fn move_by(&mut self, rows: isize) {
        self.go_to(self.cursor.saturating_add_signed(rows));
    }

    /// The cursor stays on its row, which may go out of sight.
    pub fn scroll_by(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
    }

    /// Folds the subtree under the cursor, or else the one that the cursor is in. Or unfolds it.
    pub fn toggle_fold(&mut self) {
        let Some(&Row { line, .. }) = self.rows.get(self.cursor) else { return };
        if let Some(root) = root_of_subtree(&self.listing.lines, line) {
            let was_folded = self.folds.remove(&root);
            if !was_folded {
                self.folds.insert(root);
            }
        }
        self.lay_out(self.listing.clone(), self.filter);
    }

    /// Scrolls so that the wanted rows are on the screen. A row is as high as `height_of` says.
    pub fn fit(&mut self, height: usize, height_of: impl Fn(&Pane, usize) -> usize) {
        if height != self.height && self.wanted.is_none() {
            self.wanted = Some(self.cursor..self.cursor + 1);
        }
        self.height = height;
        if let Some(wanted) = self.wanted.take() {
            self.top = self.top_that_shows(wanted, &height_of);
        }

        // The screen is not left part empty while there are rows above it.
        let count = self.rows.len();
        let last_page = self.first_that_fits(count, height, &height_of);
        self.top = self.top.min(last_page).min(count.saturating_sub(1));
    }

    /// It scrolls a little if the rows are near, and otherwise far enough to show what is above them.
    fn top_that_shows(
        &self,
        rows: Range<usize>,
        height_of: &impl Fn(&Pane, usize) -> usize,
    ) -> usize {
        let margin = (self.height / 4).min(2);
        let latest = self.first_that_fits(rows.start, margin, height_of);
        // If they cannot all be shown, their start is.
        let earliest = self.first_that_fits(rows.end + margin, self.height, height_of).min(latest);

        let nearest = self.top.clamp(earliest, latest);
        if nearest.abs_diff(self.top) <= 2 {
            return nearest;
        }
        self.first_that_fits(rows.start, self.height / 3, height_of).clamp(earliest, latest)
    }

    /// The first of as many rows before `end` as fit in `room`.
    fn first_that_fits(
        &self,
        end: usize,
        mut room: usize,
        height_of: &impl Fn(&Pane, usize) -> usize,
    ) -> usize {
        let mut first = end.min(self.rows.len());
        while first > 0
            && let Some(left) = room.checked_sub(height_of(self, first - 1))
        {
            room = left;
            first -= 1;
        }
        first
    }
}

/// The line itself if deeper ones follow it, and otherwise its parent.
fn root_of_subtree(lines: &[Line], line: usize) -> Option<usize> {
    let depth = lines[line].depth;
    if lines.get(line + 1).is_some_and(|next| next.depth > depth) {
        return Some(line);
    }
    lines[..line].iter().rposition(|above| above.depth < depth && !above.segments.is_empty())
}
