//! Writes the builder's reasons, in the programmer's words.
//!
//! What a library macro, a `for` or a `?` turns into is much the same in every program. So only
//! code that the programmer wrote gets a reason.

use base::{Origin, Outcome};
use mir::{BasicBlock, BodyPrinter, Local, LocalDecl, Place};
use types::{Whereabouts, written_text};

use crate::builder::Builder;

impl Builder<'_> {
    /// `sentence` is given the text of the code at `origin`.
    #[track_caller]
    pub fn explain(&self, origin: Origin, sentence: impl FnOnce(&str) -> String) {
        if let Some(text) = self.text_to_explain(origin) {
            self.cx.journal().applied(origin, || sentence(&text));
        }
    }

    /// The same, for the terminator that `block` has or is about to get.
    #[track_caller]
    pub fn explain_end_of(
        &mut self,
        block: BasicBlock,
        origin: Origin,
        sentence: impl FnOnce(&Self, &str) -> String,
    ) {
        if let Some(text) = self.text_to_explain(origin) {
            let sentence = sentence(self, &text);
            self.block_reasons.add(block, origin, Outcome::Applied, sentence);
        }
    }

    /// The same, for code that is left out.
    #[track_caller]
    pub fn explain_absence(&self, origin: Origin, sentence: impl FnOnce(&str) -> String) {
        if let Some(text) = self.text_to_explain(origin) {
            self.cx.journal().declined(origin, || sentence(&text));
        }
    }

    /// Every way out of a scope drops its variables, and the listing tells the first.
    #[track_caller]
    pub fn explain_drop(&self, local: Local, end: Origin) {
        let LocalDecl { ty, origin, .. } = self.body.locals[local];
        if let Some(name) = self.text_to_explain(origin).and_then(|_| self.name_of(local.into())) {
            self.cx.journal().applied(end, || {
                let end = match Whereabouts::of(self.cx, end) {
                    // As in the arm `Err(problem) => println!("{problem}")`.
                    Whereabouts::Macro(name, line) => format!("after the `{name}!` on line {line}"),
                    whereabouts => whereabouts.to_string(),
                };
                format!(
                    "`{name}` has type `{ty}`, whose drop may run code, and its scope ends {end}"
                )
            });
        }
    }

    pub fn text_to_explain(&self, origin: Origin) -> Option<String> {
        if self.cx.journal().is_on() { written_text(self.cx, origin.node) } else { None }
    }

    /// A place as the listing will print it, unless a temporary is part of it. Those have not got
    /// their final numbers yet.
    pub fn name_of(&self, place: Place) -> Option<String> {
        let is_named = place.locals().all(|local| self.body.locals[local].name.is_some());
        is_named.then(|| BodyPrinter::new(self.cx, &self.body).place(place))
    }
}
