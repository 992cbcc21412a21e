//! `w`: gathers the reasons that bear on the selection, and lays them out as a listing.

use std::sync::Arc;

use base::listing::{Line, Step, Switch};
use base::{Class, Listing, Printer, Reason};
use unicode_width::UnicodeWidthStr;

use super::{Focus, Viewer};
use crate::pane::Filter;
use crate::selection::line_of;
use crate::text::{visible, wrapped};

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
        let all = || pane.listing.lines.iter().flat_map(|line| &line.reasons);
        let at_cursor = pane.line(pane.cursor).filter(|_| self.look.focus != Focus::Source);
        let marked =
            at_cursor.into_iter().chain(pane.marked_lines()).flat_map(|line| &line.reasons);
        let near = pane.lines_near(self.place.selection).flat_map(|it| &it.reasons);
        let about = near.filter(|reason| self.place.selection.covers(reason.anchor));
        let mut seen = base::HashSet::default();
        let of_step = self.step().into_iter().flat_map(|_| all());
        let found = marked.chain(about).chain(of_step);
        found.filter(|reason| seen.insert((&reason.sentence, self.line_number(reason)))).collect()
    }

    /// What each other pass did to the function, or why it did not.
    fn other_steps(&self) -> Vec<Line> {
        let others = || self.timeline().filter(|it| Some(it.0) != self.place.step).map(|it| it.1);
        let first_reason =
            |step: &Step| step.listing.lines.iter().flat_map(|line| &line.reasons).next().cloned();
        let names = |keep: &dyn Fn(&Step) -> bool| {
            others().filter(|it| keep(it)).map(|it| &*it.name).collect::<Vec<_>>().join(", ")
        };
        let mut lines = self.summary("also", "changed it too", &names(&|step| !step.is_idle));
        for step in others().filter(|step| step.is_idle) {
            let reason = first_reason(step);
            lines.extend(reason.iter().flat_map(|it| self.entry(it, &format!("{}: ", step.name))));
        }
        let is_off = |step: &Step| step.switch == Switch::Off;
        let is_silent = |step: &Step| step.is_idle && !is_off(step) && first_reason(step).is_none();
        lines.extend(self.summary("idle", "nothing here to work on", &names(&is_silent)));
        lines.extend(self.summary("off", "turned off with t", &names(&is_off)));
        lines
    }

    fn summary(&self, word: &str, what: &str, names: &str) -> Vec<Line> {
        match names {
            "" => Vec::new(),
            _ => self.paragraph(word, &format!("{names}: {what}"), &[]),
        }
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
        lines.iter_mut().for_each(|line| line.reasons.push(reason.clone()));
        lines
    }

    fn line_number(&self, reason: &Reason) -> Option<usize> {
        let span = reason.anchor.as_span()?.source_call_site();
        let source = &self.panes.source.listing.lines;
        // A reason about the crate as a whole is on no line.
        let is_all = span.start == 0 && line_of(source, span.last_byte())? + 1 == source.len();
        Some(line_of(source, span).filter(|_| !is_all)? + 1)
    }

    /// A word in the margin, and wrapped text with its `code` picked out. At the right goes the
    /// first of `remarks` that fits, or else the first of all, on a row of its own.
    fn paragraph(&self, word: &str, text: &str, remarks: &[String]) -> Vec<Line> {
        const MARGIN: usize = "why not ".len();
        let width = usize::from(self.look.size.width).saturating_sub(MARGIN + 4).max(MARGIN);
        let mut rows = wrapped(&visible(text, 0), width, 0);
        let room = width.saturating_sub(rows[rows.len() - 1].width());
        let mut remark = remarks.iter().find(|remark| remark.width() <= room);
        if remark.is_none() && !remarks.is_empty() {
            remark = remarks.first();
            rows.push(String::new());
        }
        let (mut out, mut is_code) = (Printer::default(), false);
        for (number, row) in rows.iter().enumerate() {
            out.label(format_args!("{:MARGIN$}", if number == 0 { word } else { "" }));
            for (position, piece) in row.split('`').enumerate() {
                is_code ^= position > 0;
                out.comment(if position > 0 { "`" } else { "" });
                out.text(if is_code { Class::Type } else { Class::Plain }, piece);
            }
            if let Some(remark) = remark.filter(|_| number + 1 == rows.len()) {
                out.comment(format_args!("{remark:>0$}", width.saturating_sub(row.width())));
            }
            out.newline();
        }
        out.finish().lines
    }
}
