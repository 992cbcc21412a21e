//! `w`: gathers the reasons that bear on the selection, and lays them out as a listing.

use std::sync::Arc;

use base::listing::{Line, Step, Switch};
use base::{HashSet, IndexSet, Listing, Reason, counted};

use super::folding::{Folded, fold};
use super::paragraphs::Paragraph;
use super::{Focus, Viewer};
use crate::pane::Filter;
use crate::selection::line_of;

impl Viewer {
    /// Each line of a reason carries that reason, for `o` to find.
    pub(super) fn fill_reasons(&mut self) {
        let mut lines = self.meaning_lines();
        for (position, problem) in self.problems_here() {
            lines.extend(self.explanation(position, problem));
        }
        lines.extend(self.reason_lines());
        if self.look.shows_reasons && self.place.stage.is_only_steps() && self.step().is_some() {
            lines.extend(self.other_steps());
        }

        let if_none = if self.is_busy() {
            "Compiling…"
        } else {
            "This stage decided nothing about the selection."
        };
        let pane = &mut self.panes.reasons;
        let listing = Arc::new(Listing { lines });
        let has_changed = pane.listing != listing;
        pane.show(listing, Filter::default());
        if has_changed {
            pane.go_to(0);
        }
        pane.title = if self.look.unfolds_reasons { "why · unfolded" } else { "why" }.to_owned();
        pane.placeholder = if_none.to_owned();
    }

    /// The selection's own reasons, and then the rest, folded unless the reader has asked for all.
    fn reason_lines(&self) -> Vec<Line> {
        let mut own = self.own_reasons();
        let mut rest = self.reasons_of_step();

        // One sentence about one line of the source is said once.
        let mut seen = HashSet::default();
        for reasons in [&mut own, &mut rest] {
            reasons.retain(|&reason| seen.insert((&reason.sentence, self.line_number(reason))));
        }

        if self.look.unfolds_reasons {
            return own.iter().chain(&rest).flat_map(|reason| self.entry(reason, "")).collect();
        }
        // A step that left the selection alone still has to say why it changed what it did.
        if own.is_empty() {
            return self.folded(&rest);
        }
        let mut lines = self.folded(&own);
        if !rest.is_empty() {
            lines.extend(self.fold_line(rest.len(), "for the rest of this step"));
        }
        lines
    }

    /// Those on the cursor's line come first, then those about the selection itself, and then
    /// any others on the lines that came from it.
    fn own_reasons(&self) -> Vec<&Reason> {
        let pane = &self.panes.stage;
        let selection = self.place.selection;
        let mut found = self.reasons_across_passes();
        found.extend(self.reasons_about_cost());
        if self.look.focus != Focus::Source
            && let Some(line) = pane.line(pane.cursor)
        {
            found.extend(&line.reasons);
        }
        let near = pane.lines_near(selection).flat_map(|line| &line.reasons);
        // A line of `borrows` is a whole line of the source, so its reasons bear on each part of it.
        let is_by_line = self.place.stage == show::View::Borrows;
        found.extend(near.filter(|reason| is_by_line || selection.covers(reason.anchor)));
        found.extend(pane.marked_lines().flat_map(|line| &line.reasons));
        found.extend(self.reasons_of_loops_around());
        found
    }

    fn reasons_of_step(&self) -> Vec<&Reason> {
        if self.step().is_none() && self.moment().is_none() {
            return Vec::new();
        }
        self.panes.stage.listing.lines.iter().flat_map(|line| &line.reasons).collect()
    }

    fn folded(&self, reasons: &[&Reason]) -> Vec<Line> {
        let mut lines = Vec::new();
        for Folded { reason, others } in fold(reasons) {
            lines.extend(self.entry(reason, ""));
            if others > 0 {
                lines.extend(self.fold_line(others, "like that"));
            }
        }
        lines
    }

    /// Stands for reasons that are not shown.
    fn fold_line(&self, count: usize, which: &str) -> Vec<Line> {
        let text = format!("⋯ {} {which}", counted(count, "more reason"));
        let remarks = vec![" W unfolds".to_owned()];
        Paragraph { remarks, ..Paragraph::new("", text) }.lines(self.look.size.width)
    }

    /// What each other pass did to the function, or why it did not.
    fn other_steps(&self) -> Vec<Line> {
        let others = self.timeline().filter(|&(index, _)| Some(index) != self.place.step);
        let others: Vec<&Step> = others.map(|(_, step)| step).collect();
        let is_off = |step: &Step| step.switch == Switch::Off;
        let is_silent = |step: &Step| step.is_idle && !is_off(step) && first_reason(step).is_none();

        let mut lines = self.summary("also", "changed it too", &others, |step| !step.is_idle);
        for step in others.iter().filter(|step| step.is_idle) {
            if let Some(reason) = first_reason(step) {
                lines.extend(self.entry(reason, &format!("{}: ", step.name)));
            }
        }
        lines.extend(self.summary("idle", "nothing here to work on", &others, is_silent));
        lines.extend(self.summary("off", "turned off with t", &others, is_off));
        lines
    }

    /// Names the steps of which `what` is true, if there are any.
    fn summary(
        &self,
        word: &str,
        what: &str,
        steps: &[&Step],
        is_true_of: impl Fn(&Step) -> bool,
    ) -> Vec<Line> {
        let chosen = steps.iter().filter(|step| is_true_of(step));
        // LLVM runs some passes many times.
        let names: IndexSet<&str> = chosen.map(|step| step.name.as_str()).collect();
        if names.is_empty() {
            return Vec::new();
        }
        Paragraph::new(word, format!("{}: {what}", Vec::from_iter(names).join(", ")))
            .lines(self.look.size.width)
    }

    fn entry(&self, reason: &Reason, prefix: &str) -> Vec<Line> {
        let (file, number) = &reason.decided_in;
        let decided = format!("{}:{number}", file.rsplit('/').next().unwrap_or(file));
        let remarks = match self.line_number(reason) {
            Some(line) => vec![format!(" line {line} · {decided}"), format!(" line {line}")],
            None => vec![format!(" {decided}"), String::new()],
        };
        let sentence = format!("{prefix}{}", reason.sentence);
        let paragraph = Paragraph { remarks, ..Paragraph::new(reason.outcome.word(), sentence) };
        let mut lines = paragraph.lines(self.look.size.width);
        for line in &mut lines {
            line.reasons.push(reason.clone());
        }
        lines
    }

    fn line_number(&self, reason: &Reason) -> Option<usize> {
        let span = reason.anchor.as_span()?.source_call_site();
        let source = &self.panes.source.listing.lines;
        // A reason about the crate as a whole is on no line.
        let is_all = span.start == 0 && line_of(source, span.last_byte())? + 1 == source.len();
        if is_all {
            return None;
        }
        Some(line_of(source, span)? + 1)
    }
}

fn first_reason(step: &Step) -> Option<&Reason> {
    step.listing.lines.iter().flat_map(|line| &line.reasons).next()
}
