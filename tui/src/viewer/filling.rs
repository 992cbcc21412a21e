//! Fills the panes from the viewer's state, with whatever the compiler has answered so far.

use std::path::Path;
use std::sync::Arc;

use base::listing::Line;
use base::{IndexMap, Listing};
use similar::{Algorithm, capture_diff_slices};

use super::{Popup, Subject, Viewer};
use crate::backstage::Question;
use crate::pane::Filter;
use crate::selection::{Selection, line_of};

impl Viewer {
    /// The order is that in which the compiler is asked, so the source is never kept waiting.
    pub(super) fn fill(&mut self) {
        self.fill_source();
        self.fill_popup();
        self.fill_stage();
        if let Some(outline) = self.backstage.outline() {
            self.outline = outline;
        }
        self.fill_reasons();
        if !self.is_busy() {
            self.pending.catch_up = false;
            if std::mem::take(&mut self.pending.report_reruns) {
                self.notice = Some(describe_reruns(&self.outline.reruns));
            }
        }
    }

    fn fill_source(&mut self) {
        let file = self.place.selection.span().file;
        let Some(page) = self.backstage.page(Question::Source(file)) else { return };
        let pane = &mut self.panes.source;
        // An editor may remove a file for a moment while it saves it.
        if page.has_failed {
            self.notice = page.listing.lines.first().map(Line::text);
            return;
        }
        let (old, new) = (&pane.listing.lines, &page.listing.lines);
        if pane.listing != page.listing
            && let Some(line) = line_of(old, self.place.selection.span())
            && let Some(moved) = new.get(line_after_edit(old, new, line)).or(new.last())
        {
            self.place.selection = Selection::line(moved).unwrap_or(self.place.selection);
            self.pending.catch_up = true;
        }
        let root = Path::new(&self.backstage.config().input);
        let from_root = root.parent().and_then(|it| Path::new(file.as_str()).strip_prefix(it).ok());
        let title = from_root.map_or(file.to_string(), |path| path.display().to_string());
        let is_same_file = pane.title == title;
        (pane.title, pane.placeholder) = (title, "The file is empty.".to_owned());
        pane.is_numbered = true;
        pane.show(page.listing.clone(), Filter::default());
        let (span, lines) = (self.place.selection.span(), &page.listing.lines);
        let first = line_of(lines, span).unwrap_or(0);
        if first != pane.cursor || !is_same_file {
            pane.go_to_all(first..line_of(lines, span.last_byte()).unwrap_or(0) + 1);
        }
        pane.mark(self.place.selection);
    }

    fn fill_popup(&mut self) {
        if let Some(Popup::Opening(file, line)) = self.popup
            && let Some(page) = self.backstage.page(Question::Source(file))
        {
            self.popup = Some(Popup::reader_at(file, &page.listing, line));
        }
    }

    fn fill_stage(&mut self) {
        let stage = self.place.stage;
        let mut filter = Filter { shows_noise: self.place.shows_noise, diff: None };
        let (title, listing) = match self.place.subject {
            Subject::Errors => {
                let outline = self.backstage.outline();
                ("errors and warnings".to_owned(), outline.map(|it| it.diagnostics.clone()))
            }
            Subject::Panorama => (
                format!("the selection, from {} on", stage.name()),
                Some(Arc::new(self.panorama())),
            ),
            Subject::View => match (self.fetch_page(), self.step()) {
                (true, Some(step)) => {
                    filter.diff = Some(self.look.diff);
                    (self.step_title(), Some(Arc::new(step.listing.clone())))
                }
                (true, None) if self.page.has_failed => {
                    let title = format!("{} · not reached, because of this", stage.name());
                    (title, Some(self.page.listing.clone()))
                }
                (has_page, _) => {
                    let title = format!("{} · {}", stage.name(), stage.summary());
                    (title, has_page.then(|| self.page.listing.clone()))
                }
            },
        };
        let placeholder = self.why_empty(listing.is_some());
        let pane = &mut self.panes.stage;
        (pane.title, pane.placeholder) = (title, placeholder);
        pane.show(listing.unwrap_or_else(|| Arc::new(Listing::default())), filter);
        pane.mark(self.place.selection);
        pane.show_arrows(self.look.shows_arrows);
        match self.place.subject {
            _ if !self.pending.catch_up => {}
            Subject::Panorama => pane.go_to(0),
            Subject::View | Subject::Errors => pane.go_to_marks(),
        }
    }

    /// Sets `self.page`, and says whether it has come.
    fn fetch_page(&mut self) -> bool {
        let stage = self.place.stage;
        let page = match stage.is_only_steps() {
            true => self.fetch_steps(),
            false => self.backstage.page(Question::Stage(stage)),
        };
        let has_come = page.is_some();
        self.page = page.unwrap_or_default();
        if stage.is_only_steps() && self.step().is_none() {
            self.place.step = self.opening_step();
        }
        has_come
    }

    fn why_empty(&self, has_come: bool) -> String {
        match self.place.subject {
            _ if !has_come || self.is_busy() => "Compiling…".to_owned(),
            Subject::Errors => "The program has no errors and no warnings.".to_owned(),
            Subject::Panorama => "No stage from here on has anything for the selection.".to_owned(),
            Subject::View if self.place.stage.is_only_steps() => {
                "There is no code here for this stage to work on. Pick a function with f."
                    .to_owned()
            }
            Subject::View => {
                format!("The program has nothing for the stage `{}`.", self.place.stage.name())
            }
        }
    }
}

/// Where the line at `index` is after an edit.
fn line_after_edit(old: &[Line], new: &[Line], index: usize) -> usize {
    let texts = |lines: &[Line]| lines.iter().map(Line::text).collect::<Vec<_>>();
    let edits = capture_diff_slices(Algorithm::Patience, &texts(old), &texts(new));
    edits.iter().find(|edit| edit.old_range().contains(&index)).map_or(index, |edit| {
        let (old, new) = (edit.old_range(), edit.new_range());
        new.start + (index - old.start).min(new.len().saturating_sub(1))
    })
}

fn describe_reruns(reruns: &[&str]) -> String {
    let mut counts: IndexMap<&str, usize> = IndexMap::default();
    reruns.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let entry = |(name, count): (&str, usize)| match count {
        1 => name.to_owned(),
        _ => format!("{name} ×{count}"),
    };
    let entries: Vec<String> = counts.into_iter().map(entry).collect();
    format!("Reloaded. Queries that ran again ({}): {}", reruns.len(), entries.join(", "))
}
