//! Runs the passes again for a reader, keeping the body after each one and its reasons.

use base::{DefId, Reason};
use mir::{Body, Location};
use query::{Cx, InputQueries};
use serde::{Deserialize, Serialize};

use crate::journal::Journal;
use crate::manager::{PassContext, ScheduledPass, first_input, pipeline};

/// A body before the passes, and what each of them made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub before: Body,
    pub steps: Vec<PassRun>,
}

/// What one pass did to the body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassRun {
    pub name: String,
    /// Whether a build with these flags runs the pass. A trace runs all that are not turned off.
    pub enabled: bool,
    /// `None` if the pass changed nothing.
    pub after: Option<Body>,
    /// The locations are in the body that the pass was given.
    pub reasons: Vec<(Location, Reason)>,
}

pub fn trace(cx: &Cx, def: DefId) -> Trace {
    let before = first_input(cx, def);
    let context = PassContext { level: u8::MAX, ..PassContext::of(cx, def) };
    let mut body = before.clone();
    let step = |scheduled: &ScheduledPass| {
        let input = body.clone();
        let journal = Journal::about(cx, &input);
        if cx.options().pass_switch(scheduled.name) != Some(false) {
            scheduled.run(&context, &mut body, &journal);
        }
        PassRun {
            name: scheduled.name.to_owned(),
            enabled: scheduled.is_enabled(cx),
            after: (body != input).then(|| body.clone()),
            reasons: journal.finish(),
        }
    };
    Trace { before, steps: pipeline(cx).iter().map(step).collect() }
}

impl Trace {
    /// The body that the pass at `index` was given.
    pub fn input_of(&self, index: usize) -> &Body {
        let latest = self.steps[..index].iter().rev().find_map(|step| step.after.as_ref());
        latest.unwrap_or(&self.before)
    }
}
