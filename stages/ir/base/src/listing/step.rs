//! One rewrite among several: a macro call expanded, a piece of sugar lowered, a pass run.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::{Change, Line, Listing};
use crate::{Anchor, Printer};

/// A stage that works by small rewrites can show them one at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What was done: `println!`, `for` or `SimplifyCfg`.
    pub name: String,
    /// What it was done to, such as a function. Steps with one subject make one timeline.
    pub subject: String,
    /// The source that the step works on.
    pub anchor: Anchor,
    pub switch: Switch,
    /// Whether there is nothing to see, except perhaps the reasons why.
    pub is_idle: bool,
    /// The result, with the lines that the step added and removed marked, and its reasons.
    pub listing: Listing,
}

/// Whether a build with the present flags takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// It cannot be turned off.
    Fixed,
    On,
    /// It is shown, but only an optimised build takes it.
    OnlyOptimized,
    /// The user has turned it off.
    Off,
}

impl Step {
    /// A step that every build takes. It is idle if `listing` marks no change.
    pub fn new(name: impl Into<String>, anchor: impl Into<Anchor>, listing: Listing) -> Step {
        Step {
            name: name.into(),
            subject: String::new(),
            anchor: anchor.into(),
            switch: Switch::Fixed,
            is_idle: listing.lines.iter().all(|line| line.change.is_none()),
            listing,
        }
    }

    /// What became of the step, if that is more than its listing shows.
    pub fn remark(&self) -> Option<&'static str> {
        match self.switch {
            Switch::Off => Some("turned off"),
            _ if self.is_idle => Some("changed nothing"),
            Switch::OnlyOptimized => Some("only with -O"),
            Switch::Fixed | Switch::On => None,
        }
    }

    /// The listing, under a line that names the step.
    pub fn titled(self) -> Listing {
        let mut out = Printer::default();
        out.heading(format_args!("// {} on {}", self.name, self.subject));
        if let Some(remark) = self.remark() {
            out.comment(format_args!(" ({remark})"));
        }
        let mut titled = out.finish();
        titled.lines.extend(self.listing.lines);
        titled
    }
}

impl Listing {
    /// The lines of both, with those that only one of them has marked as removed or added.
    pub fn diff(old: &[Line], new: &[Line]) -> Listing {
        let texts = |lines: &[Line]| lines.iter().map(Line::text).collect::<Vec<_>>();
        let marked = |change| move |line: &Line| Line { change: Some(change), ..line.clone() };
        let mut lines = Vec::new();
        for op in capture_diff_slices(Algorithm::Patience, &texts(old), &texts(new)) {
            if let DiffOp::Equal { .. } = op {
                lines.extend_from_slice(&old[op.old_range()]);
            } else if op.old_range().len() == op.new_range().len() {
                // Each line was rewritten where it stands, and reads best beside its old self.
                for (was, now) in old[op.old_range()].iter().zip(&new[op.new_range()]) {
                    lines.push(Line { reasons: Vec::new(), ..marked(Change::Removed)(was) });
                    lines.push(Line { reasons: was.reasons.clone(), ..marked(Change::Added)(now) });
                }
            } else {
                lines.extend(old[op.old_range()].iter().map(marked(Change::Removed)));
                lines.extend(new[op.new_range()].iter().map(marked(Change::Added)));
            }
        }
        Listing { lines }
    }

    /// This listing as one side of a diff, indented to make room for the sign.
    pub fn marked(mut self, change: Change) -> Listing {
        for line in &mut self.lines {
            (line.change, line.depth, line.noise) = (Some(change), line.depth + 1, None);
        }
        self
    }
}
