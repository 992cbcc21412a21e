//! `w`: gathers the reasons that bear on the selection, and lays them out as a listing.

use std::sync::Arc;

use base::listing::{Line, Step, Switch};
use base::{Class, Listing, Printer, Reason};
use unicode_width::UnicodeWidthStr;

use super::{Focus, Viewer};
use crate::pane::Filter;
use crate::selection::line_of;
use crate::text::{visible, wrapped};

/// The width of the column that says what kind of reason follows.
const MARGIN: usize = "why not ".len();

impl Viewer {
    /// Each line of a reason carries that reason, for `o` to find.
    pub(super) fn fill_reasons(&mut self) {
        let mut lines = Vec::new();
        for reason in self.reasons() {
            lines.extend(self.entry(reason, ""));
        }
        if self.look.shows_reasons && self.place.stage.is_only_steps() && self.step().is_some() {
            lines.extend(self.other_steps());
        }

        let pane = &mut self.panes.reasons;
        let listing = Arc::new(Listing { lines });
        let has_changed = pane.listing != listing;
        pane.show(listing, Filter::default());
        if has_changed {
            pane.go_to(0);
        }
        pane.title = "why".to_owned();
        pane.placeholder = "This stage decided nothing about the selection.".to_owned();
    }

    /// Those on the cursor's line come first, then the selection's, then the rest of a step's.
    fn reasons(&self) -> Vec<&Reason> {
        let pane = &self.panes.stage;
        let selection = self.place.selection;
        let mut found: Vec<&Reason> = Vec::new();
        if self.look.focus != Focus::Source
            && let Some(line) = pane.line(pane.cursor)
        {
            found.extend(&line.reasons);
        }
        found.extend(pane.marked_lines().flat_map(|line| &line.reasons));
        let near = pane.lines_near(selection).flat_map(|line| &line.reasons);
        found.extend(near.filter(|reason| selection.covers(reason.anchor)));
        if self.step().is_some() {
            found.extend(pane.listing.lines.iter().flat_map(|line| &line.reasons));
        }

        // One sentence about one line of the source is said once.
        let mut seen = base::HashSet::default();
        found.retain(|&reason| seen.insert((&reason.sentence, self.line_number(reason))));
        found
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
        let names: Vec<&str> = chosen.map(|step| step.name.as_str()).collect();
        if names.is_empty() {
            return Vec::new();
        }
        self.paragraph(word, &format!("{}: {what}", names.join(", ")), &[])
    }

    fn entry(&self, reason: &Reason, prefix: &str) -> Vec<Line> {
        let (file, number) = &reason.decided_in;
        let decided = format!("{}:{number}", file.rsplit('/').next().unwrap_or(file));
        let remarks = match self.line_number(reason) {
            Some(line) => vec![format!(" line {line} · {decided}"), format!(" line {line}")],
            None => vec![format!(" {decided}"), String::new()],
        };
        let sentence = format!("{prefix}{}", reason.sentence);
        let mut lines = self.paragraph(reason.outcome.word(), &sentence, &remarks);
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

    /// A word in the margin, and wrapped text with its `code` picked out. At the right goes the
    /// first of `remarks` that fits, or else the first of all, on a row of its own.
    fn paragraph(&self, word: &str, text: &str, remarks: &[String]) -> Vec<Line> {
        let width = usize::from(self.look.size.width).saturating_sub(MARGIN + 4).max(MARGIN);
        let mut rows = wrapped(&visible(text, 0), width, 0);
        let room = width.saturating_sub(rows[rows.len() - 1].width());
        let mut remark = remarks.iter().find(|remark| remark.width() <= room);
        if remark.is_none() && !remarks.is_empty() {
            remark = remarks.first();
            rows.push(String::new());
        }

        let mut out = Printer::default();
        let mut is_code = false;
        for (number, row) in rows.iter().enumerate() {
            out.label(format_args!("{:MARGIN$}", if number == 0 { word } else { "" }));
            write_with_code(&mut out, row, &mut is_code);
            if number + 1 == rows.len()
                && let Some(remark) = remark
            {
                out.comment(format_args!("{remark:>0$}", width.saturating_sub(row.width())));
            }
            out.newline();
        }
        out.finish().lines
    }
}

fn first_reason(step: &Step) -> Option<&Reason> {
    step.listing.lines.iter().flat_map(|line| &line.reasons).next()
}

/// Colours what is between backquotes. That may run on into the next row, as `is_code` then says.
fn write_with_code(out: &mut Printer, row: &str, is_code: &mut bool) {
    for (position, piece) in row.split('`').enumerate() {
        if position > 0 {
            out.comment("`");
            *is_code = !*is_code;
        }
        out.text(if *is_code { Class::Type } else { Class::Plain }, piece);
    }
}
