//! Why the compiler did what it did, and why it did not do something else.
//!
//! The branch that takes a decision writes the reason, so the two cannot drift apart. A sentence
//! is passed as a closure: in an ordinary compile the journal is off and formats nothing.

use std::cell::{Cell, RefCell};
use std::panic::Location;

use serde::{Deserialize, Serialize};

use crate::listing::Step;
use crate::{Anchor, Claim, Fact, StageId};

/// The journal of a compilation. It collects reasons while it is on, and the default is off.
#[derive(Default)]
pub struct Reasons {
    on: Cell<bool>,
    /// The stage that is at work, where several take turns inside one query.
    speaker: Cell<Option<StageId>>,
    /// The one stage whose reasons are wanted, if those of the others are not.
    listening_to: Cell<Option<StageId>>,
    reasons: RefCell<Vec<Reason>>,
    /// `None` unless someone has asked for them, since they cost more than sentences.
    steps: RefCell<Option<Vec<Step>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub anchor: Anchor,
    pub outcome: Outcome,
    pub sentence: String,
    /// What the sentence says of other code than that at `anchor`.
    pub facts: Vec<Fact>,
    /// The file and line of cutaway's own source that decided.
    pub decided_in: (String, u32),
    /// The label of the block whose last line it is about, where the anchor alone does not say.
    #[serde(skip)]
    pub block: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Applied,
    Declined,
}

impl Reason {
    pub fn new(anchor: Anchor, outcome: Outcome, claim: Claim, caller: &Location) -> Reason {
        let Claim { sentence, facts } = claim;
        let decided_in = (caller.file().to_owned(), caller.line());
        Reason { anchor, outcome, sentence, facts, decided_in, block: None }
    }
}

impl Reasons {
    /// A journal that is on.
    pub fn recording() -> Reasons {
        Reasons { on: Cell::new(true), ..Reasons::default() }
    }

    pub fn is_on(&self) -> bool {
        self.on.get()
    }

    /// Turns the journal on or off, and returns what it was.
    pub fn switch(&self, on: bool) -> bool {
        self.on.replace(on)
    }

    /// Does `work`, and keeps none of its reasons.
    pub fn muted<R>(&self, work: impl FnOnce() -> R) -> R {
        let was_on = self.switch(false);
        let result = work();
        self.switch(was_on);
        result
    }

    /// Records why something was done.
    #[track_caller]
    pub fn applied<C: Into<Claim>>(&self, at: impl Into<Anchor>, claim: impl FnOnce() -> C) {
        self.record(at, Outcome::Applied, || claim().into());
    }

    /// Records why something that looked possible was not done.
    #[track_caller]
    pub fn declined<C: Into<Claim>>(&self, at: impl Into<Anchor>, claim: impl FnOnce() -> C) {
        self.record(at, Outcome::Declined, || claim().into());
    }

    #[track_caller]
    fn record(&self, at: impl Into<Anchor>, outcome: Outcome, claim: impl FnOnce() -> Claim) {
        if self.is_on() {
            self.push(Reason::new(at.into(), outcome, claim(), Location::caller()));
        }
    }

    /// Adds a reason whose sentence had to wait, such as one about a type still being inferred.
    pub fn push(&self, reason: Reason) {
        let wanted = self.listening_to.get();
        if wanted.is_none() || wanted == self.speaker.get() {
            self.reasons.borrow_mut().push(reason);
        }
    }

    /// The reasons are those of `stage`, until the result is dropped.
    pub fn turn_of(&self, stage: StageId) -> Turn<'_> {
        Turn { journal: self, outer: self.speaker.replace(Some(stage)) }
    }

    /// Runs `work`, and keeps only the reasons that were given in a [turn](Self::turn_of) of `stage`.
    pub fn listening_to<R>(&self, stage: StageId, work: impl FnOnce() -> R) -> R {
        let outer = self.listening_to.replace(Some(stage));
        let result = work();
        self.listening_to.set(outer);
        result
    }

    /// Turns the journal off and empties it, after work that stopped halfway.
    pub fn reset(&self) {
        self.on.set(false);
        self.listening_to.set(None);
        self.reasons.take();
        self.steps.take();
    }

    /// Records a rewrite whose result is gone by the end of the stage.
    pub fn stepped(&self, step: impl FnOnce() -> Step) {
        if self.is_on()
            && let Some(steps) = &mut *self.steps.borrow_mut()
        {
            steps.push(step());
        }
    }

    /// Runs `work`, and returns the steps that it recorded while the journal was on.
    pub fn with_steps<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<Step>) {
        self.steps.replace(Some(Vec::new()));
        (work(), self.steps.take().unwrap_or_default())
    }

    /// Removes and returns the reasons so far.
    pub fn take(&self) -> Vec<Reason> {
        self.reasons.take()
    }
}

/// A stage's turn to speak, in a query that several stages share.
#[must_use = "the turn ends when this is dropped"]
pub struct Turn<'a> {
    journal: &'a Reasons,
    outer: Option<StageId>,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.journal.speaker.set(self.outer);
    }
}
