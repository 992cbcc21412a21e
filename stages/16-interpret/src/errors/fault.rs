//! One case of undefined behaviour, with all that led up to it.

use base::{Diagnostic, Origin};
use query::Cx;

use super::aliasing::making_of;
use crate::aliasing::Borrow;
use crate::history::Action;
use crate::machine::Stop;

#[derive(Default)]
pub(crate) struct Fault {
    pub message: String,
    /// If it is wrong only because of what came before: all of that in order, and then itself.
    steps: Vec<(Origin, String)>,
    /// Places that help to follow it.
    asides: Vec<(Origin, String)>,
    /// The reference that dangles, if one does.
    pub dangling: Option<Borrow>,
    rule: Option<&'static str>,
}

impl Fault {
    pub fn new(message: impl ToString) -> Fault {
        Fault { message: message.to_string(), ..Fault::default() }
    }

    pub(super) fn against(self, rule: &'static str) -> Fault {
        Fault { rule: Some(rule), ..self }
    }

    pub(super) fn then(mut self, at: Origin, step: impl Into<String>) -> Fault {
        self.steps.push((at, step.into()));
        self
    }

    pub fn aside(mut self, at: Option<Origin>, words: impl Into<String>) -> Fault {
        if let Some(at) = at {
            self.asides.push((at, words.into()));
        }
        self
    }

    pub(super) fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(super) fn tell(&self, cx: &Cx, mut error: Diagnostic) -> Diagnostic {
        // The first label is the primary one, so the story is told from its end.
        for (index, (at, step)) in self.steps.iter().enumerate().rev() {
            error = error.label(*at, format!("{}. {step}", index + 1));
        }
        for (at, aside) in &self.asides {
            error = error.label(*at, aside);
        }
        if let Some(borrow) = &self.dangling {
            error = error.label(borrow.made_at, making_of(cx, borrow));
        }
        if let Some(rule) = self.rule {
            error = error.note(rule);
        }
        error
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Undefined(Box::new(fault))
    }
}

/// What follows "memory is".
pub(super) fn done(action: Action) -> &'static str {
    match action {
        Action::Read => "read",
        Action::Write => "written",
        Action::AtomicRead => "read atomically",
        Action::AtomicWrite => "written atomically",
        Action::Borrow => "borrowed",
        Action::Free => "freed",
    }
}
