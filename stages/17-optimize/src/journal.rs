//! A pass's reasons, each tied to one line of the body that the pass was given.
//!
//! Other stages tie a reason to its origin. That is too coarse here, where one expression has
//! become many statements.

use std::cell::RefCell;

use base::{HashSet, Origin, Reason};
use mir::{BasicBlock, Body, BodyPrinter, Location};
use query::Cx;

/// When it is off, as in every ordinary compile, it formats nothing.
pub struct Journal<'a>(Option<Recording<'a>>);

struct Recording<'a> {
    input: &'a Body,
    /// Gives a sentence the names that the reader sees.
    names: BodyPrinter<'a>,
    reasons: base::Reasons,
    locations: RefCell<Vec<Location>>,
}

/// What a reason is about: the statement at a location, or the terminator of a block.
pub trait Site {
    fn location(self, body: &Body) -> Location;
}

impl Site for Location {
    fn location(self, _: &Body) -> Location {
        self
    }
}

impl Site for BasicBlock {
    fn location(self, body: &Body) -> Location {
        body.terminator_location(self)
    }
}

impl<'a> Journal<'a> {
    pub(crate) fn off() -> Journal<'a> {
        Journal(None)
    }

    pub(crate) fn about(cx: &'a Cx, input: &'a Body) -> Journal<'a> {
        let names = BodyPrinter::new(cx, input);
        let reasons = base::Reasons::recording();
        Journal(Some(Recording { input, names, reasons, locations: RefCell::default() }))
    }

    /// Records why something was changed.
    #[track_caller]
    pub fn applied(&self, site: impl Site, sentence: impl FnOnce(&BodyPrinter) -> String) {
        if let Some(recording) = &self.0 {
            recording.reasons.applied(recording.visit(site), || sentence(&recording.names));
        }
    }

    /// Records a near miss: the one condition that kept something from being changed.
    #[track_caller]
    pub fn declined(&self, site: impl Site, sentence: impl FnOnce(&BodyPrinter) -> String) {
        if let Some(recording) = &self.0 {
            recording.reasons.declined(recording.visit(site), || sentence(&recording.names));
        }
    }

    /// A pass that works in rounds may say a thing twice. Once is kept.
    pub(crate) fn finish(self) -> Vec<(Location, Reason)> {
        let Some(Recording { reasons, locations, .. }) = self.0 else { return Vec::new() };
        let mut said = HashSet::default();
        let all = locations.into_inner().into_iter().zip(reasons.take());
        all.filter(|(at, reason)| said.insert((*at, reason.sentence.clone()))).collect()
    }
}

impl Recording<'_> {
    fn visit(&self, site: impl Site) -> Origin {
        let at = site.location(self.input);
        self.locations.borrow_mut().push(at);
        let block = &self.input.blocks[at.block];
        block.statements.get(at.index).map_or(block.terminator.origin, |it| it.origin)
    }
}
