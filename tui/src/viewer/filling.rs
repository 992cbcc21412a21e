//! Fills the panes from the viewer's state, with whatever the compiler has answered so far.

use std::path::Path;
use std::sync::Arc;

use base::listing::Line;
use base::{IndexMap, Listing, Symbol};
use show::View;
use similar::{Algorithm, capture_diff_slices};

use super::problems::NO_PROBLEMS;
use super::{Popup, Subject, Viewer, comparing};
use crate::backstage::Question;
use crate::pane::{DiffStyle, Filter};
use crate::selection::{Selection, line_of};

/// What the stage pane is to hold.
struct Content {
    title: String,
    /// `None` until the compiler has answered.
    listing: Option<Arc<Listing>>,
    diff: Option<DiffStyle>,
}

impl Viewer {
    /// The order is that in which the compiler is asked, so the source is never kept waiting.
    pub(super) fn fill(&mut self) {
        self.fill_source();
        self.fill_popup();
        let selection = self.place.selection;
        self.fill_stage();
        // The selection follows a running program.
        if self.place.selection != selection {
            self.fill_source();
        }
        if let Some(outline) = self.backstage.outline() {
            self.outline = outline;
            if self.open_at_first_error() {
                self.fill_source();
                self.fill_stage();
            }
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
        // An editor may remove a file for a moment while it saves it.
        if page.has_failed {
            self.notice = page.listing.lines.first().map(Line::text);
            return;
        }
        self.open_at_beginning(page.beginning);
        if self.panes.source.listing != page.listing {
            self.follow_selection_through_edit(&page.listing.lines);
        }

        let title = self.title_of(file);
        let pane = &mut self.panes.source;
        let is_same_file = pane.title == title;
        pane.title = title;
        pane.placeholder = "The file is empty.".to_owned();
        pane.is_numbered = true;
        pane.show(page.listing.clone(), Filter::default());

        let span = self.place.selection.span();
        let first = line_of(&page.listing.lines, span).unwrap_or(0);
        let last = line_of(&page.listing.lines, span.last_byte()).unwrap_or(0);
        if first != pane.cursor || !is_same_file {
            pane.go_to_all(first..last + 1);
        }
        pane.mark(self.place.selection);
    }

    /// A selection is a range of bytes, which an edit above it moves. Its line is selected afresh.
    fn follow_selection_through_edit(&mut self, new: &[Line]) {
        let old = &self.panes.source.listing.lines;
        let Some(line) = line_of(old, self.place.selection.span()) else { return };
        let Some(moved) = new.get(line_after_edit(old, new, line)).or(new.last()) else { return };
        self.place.selection = Selection::line(moved).unwrap_or(self.place.selection);
        self.pending.catch_up = true;
    }

    /// Its path from the folder of the root file, if it is in there. For a file of a package that
    /// cargo has fetched, its path from that package's name on.
    pub(super) fn title_of(&self, file: Symbol) -> String {
        let path = Path::new(file.as_str());
        let own_folder = Path::new(&self.backstage.config().input).parent();
        let inside = own_folder.and_then(|folder| path.strip_prefix(folder).ok());

        let is_a_package =
            |folder: &&Path| folder.is_absolute() && folder.join("Cargo.toml").is_file();
        let from_package =
            || path.strip_prefix(path.ancestors().find(is_a_package)?.parent()?).ok();
        inside.or_else(from_package).unwrap_or(path).display().to_string()
    }

    /// What to ask for the whole of a stage. The first two are of one file at a time.
    pub(super) fn plain_question(&self, stage: View) -> Question {
        let file = self.place.selection.span().file;
        let is_ours = file == self.first_file || self.outline.has_file(file);
        let is_root = file == self.backstage.config().input.as_str();
        if matches!(stage, View::Tokens | View::Ast) && is_ours && !is_root {
            Question::OfFile(stage, file)
        } else {
            Question::View(stage)
        }
    }

    fn fill_popup(&mut self) {
        if let Some(Popup::Opening(file, line)) = self.popup
            && let Some(page) = self.backstage.page(Question::Source(file))
        {
            self.popup = Some(Popup::reader_at(file, &page.listing, line));
        }
    }

    fn fill_stage(&mut self) {
        let Content { title, listing, diff } = match self.place.subject {
            Subject::View => self.view_content(),
            Subject::Panorama => self.panorama_content(),
            Subject::Errors => self.errors_content(),
            Subject::Comparison => self.comparison_content(),
        };
        let placeholder = self.why_empty(listing.is_some());

        let pane = &mut self.panes.stage;
        pane.title = title;
        pane.placeholder = placeholder;
        pane.show(
            listing.unwrap_or_default(),
            Filter { shows_noise: self.place.shows_noise, diff },
        );
        pane.mark(self.place.selection);
        let draws_its_own = matches!(self.place.stage, View::Borrows | View::Regalloc | View::Asm);
        pane.show_arrows(self.look.shows_arrows && !draws_its_own);

        if self.pending.catch_up {
            match self.place.subject {
                Subject::Panorama => pane.go_to(0),
                Subject::Comparison => pane.go_to_difference(),
                Subject::View | Subject::Errors => pane.go_to_marks(),
            }
        }
    }

    /// One step of the stage, or else all of it.
    fn view_content(&mut self) -> Content {
        let has_come = self.fetch_page();
        if let Some(step) = self.step() {
            let listing = Some(Arc::new(step.listing.clone()));
            return Content { title: self.step_title(), listing, diff: Some(self.look.diff) };
        }

        if let Some(moment) = self.moment() {
            let listing = Some(self.page.listing.clone());
            let diff = (self.place.stage == View::Interpret).then_some(DiffStyle::Whole);
            return Content { title: self.moment_title(moment), listing, diff };
        }

        let stage = self.place.stage;
        let remark = if !self.page.has_failed {
            self.stage_summary()
        } else if self.outline.has_error_in(stage) {
            "stopped by this".to_owned()
        } else {
            "not reached, because of this".to_owned()
        };
        let listing = has_come.then(|| self.page.listing.clone());
        Content { title: format!("{} · {remark}", stage.name()), listing, diff: None }
    }

    fn panorama_content(&mut self) -> Content {
        let title = format!("the selection, from {} on", self.place.stage.name());
        Content { title, listing: Some(Arc::new(self.panorama())), diff: None }
    }

    fn comparison_content(&mut self) -> Content {
        let page = self.backstage.page(self.comparison_question());
        let is_a_diff = page.as_ref().is_some_and(|page| !page.has_failed);
        let sides = page.as_ref().and_then(|page| comparing::sides(&page.listing));
        Content {
            title: format!(
                "{} · {}",
                self.place.stage.name(),
                sides.as_deref().unwrap_or("compared")
            ),
            listing: page.map(|page| page.listing.clone()),
            diff: is_a_diff.then_some(DiffStyle::SideBySide),
        }
    }

    fn errors_content(&mut self) -> Content {
        let listing = self.backstage.outline().map(|outline| outline.diagnostics.clone());
        Content { title: "errors and warnings".to_owned(), listing, diff: None }
    }

    /// Sets `self.page`, which is empty until it has come, and says whether it has.
    fn fetch_page(&mut self) -> bool {
        let stage = self.place.stage;
        let page = if stage.is_only_steps() {
            self.fetch_steps()
        } else if stage.is_a_run() {
            self.fetch_moment()
        } else if stage.is_code() {
            self.fetch_code()
        } else {
            self.backstage.page(self.stage_question())
        };
        let has_come = page.is_some();
        self.page = page.unwrap_or_default();

        if stage.is_only_steps() && self.step().is_none() {
            self.place.step = self.opening_step();
        }
        has_come
    }

    fn why_empty(&self, has_come: bool) -> String {
        if !has_come || self.is_busy() {
            return "Compiling…".to_owned();
        }
        match self.place.subject {
            Subject::Errors => NO_PROBLEMS.to_owned(),
            Subject::Panorama => "No stage from here on has anything for the selection.".to_owned(),
            Subject::View if self.place.stage.is_only_steps() => {
                "There is no code here for this stage to work on. Pick a function with f."
                    .to_owned()
            }
            Subject::View | Subject::Comparison => {
                format!("The program has nothing for the stage `{}`.", self.place.stage.name())
            }
        }
    }
}

/// Where the line at `index` is after an edit.
fn line_after_edit(old: &[Line], new: &[Line], index: usize) -> usize {
    let texts = |lines: &[Line]| lines.iter().map(Line::text).collect::<Vec<_>>();
    let edits = capture_diff_slices(Algorithm::Patience, &texts(old), &texts(new));
    let Some(edit) = edits.iter().find(|edit| edit.old_range().contains(&index)) else {
        return index;
    };
    // It is as far into the new lines as it was into the old, if there are that many.
    let offset = index - edit.old_range().start;
    edit.new_range().start + offset.min(edit.new_range().len().saturating_sub(1))
}

fn describe_reruns(reruns: &[&str]) -> String {
    // Even reading a file again is a query, so this compiler is a new one.
    if reruns.is_empty() {
        return "Reloaded, from the start.".to_owned();
    }
    let mut counts: IndexMap<&str, usize> = IndexMap::default();
    for name in reruns {
        *counts.entry(name).or_default() += 1;
    }
    let entry = |(name, count): (&str, usize)| match count {
        1 => name.to_owned(),
        _ => format!("{name} ×{count}"),
    };
    let entries: Vec<String> = counts.into_iter().map(entry).collect();
    format!("Reloaded. Queries that ran again ({}): {}", reruns.len(), entries.join(", "))
}
