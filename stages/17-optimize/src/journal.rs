//! A pass's reasons, each tied to one line of the body that the pass was given.
//!
//! Other stages tie a reason to its origin. That is too coarse here, where one expression has
//! become many statements.
//!
//! Some passes make one kind of change hundreds of times, mostly in what macros and the inliner
//! wrote. Such a pass asks for its reasons to be [folded](Journal::fold_unwritten).

use std::cell::{Cell, RefCell};

use base::{HashSet, IndexMap, Origin, Outcome, Reason};
use mir::{BasicBlock, Body, BodyPrinter, Location};
use query::Cx;
use types::Whereabouts;

/// When it is off, as in every ordinary compile, it formats nothing.
pub struct Journal<'a>(Option<Recording<'a>>);

struct Recording<'a> {
    input: &'a Body,
    /// Gives a sentence the names that the reader sees.
    names: BodyPrinter<'a>,
    reasons: base::Reasons,
    locations: RefCell<Vec<Location>>,
    fold: Cell<Option<Fold>>,
    tells_librarys_misses: Cell<bool>,
}

/// Which of the reasons that one branch of a pass gives are told as one, with a count.
#[derive(Clone, Copy, PartialEq)]
enum Fold {
    Unwritten,
    ByLine,
    All,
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
        Journal(Some(Recording {
            input,
            names,
            reasons: base::Reasons::recording(),
            locations: RefCell::default(),
            fold: Cell::new(None),
            tells_librarys_misses: Cell::new(false),
        }))
    }

    /// For work that is done only to give a reason.
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Of the reasons that one branch gives about code that the programmer did not write, tells
    /// the first and counts the rest.
    pub fn fold_unwritten(&self) {
        self.fold(Fold::Unwritten);
    }

    /// The same, and also for those about one line that the programmer did write.
    pub fn fold_by_line(&self) {
        self.fold(Fold::ByLine);
    }

    /// The same for the whole function: for chores, of which one example is enough.
    pub fn fold_all(&self) {
        self.fold(Fold::All);
    }

    fn fold(&self, fold: Fold) {
        if let Some(recording) = &self.0 {
            recording.fold.set(Some(fold));
        }
    }

    /// For a pass that leaves inlined library code as it is because of the program's own types.
    pub fn tell_librarys_misses(&self) {
        if let Some(recording) = &self.0 {
            recording.tells_librarys_misses.set(true);
        }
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
        let Some(recording) = self.0 else { return Vec::new() };
        let mut said = HashSet::default();
        let all = recording.locations.take().into_iter().zip(recording.reasons.take());
        let all = all.filter(|(at, reason)| said.insert((*at, reason.sentence.clone())));
        let all = all.filter_map(|(at, reason)| Some((at, recording.tied_to_program(at, reason)?)));
        let all = all.collect();
        match recording.fold.get() {
            Some(fold) => recording.folded(all, fold),
            None => all,
        }
    }
}

impl Recording<'_> {
    fn visit(&self, site: impl Site) -> Origin {
        let at = site.location(self.input);
        self.locations.borrow_mut().push(at);
        self.origin(at)
    }

    fn origin(&self, at: Location) -> Origin {
        let block = &self.input.blocks[at.block];
        block.statements.get(at.index).map_or(block.terminator.origin, |it| it.origin)
    }

    /// A change to inlined library code says which call of the program brought that code in. What
    /// is left as it was, or was brought in by a macro, is the library's own affair.
    fn tied_to_program(&self, at: Location, mut reason: Reason) -> Option<Reason> {
        let is_librarys =
            |origin| matches!(self.names.whereabouts(origin), Whereabouts::Library(_));
        if !is_librarys(self.origin(at)) {
            return Some(reason);
        }
        let Some(call) = self.inlined_calls(at).find(|&call| !is_librarys(call)) else {
            return Some(reason);
        };

        let call = self.names.whereabouts(call);
        let is_untold = reason.outcome == Outcome::Declined && !self.tells_librarys_misses.get();
        if is_untold || matches!(call, Whereabouts::Macro(..)) {
            return None;
        }
        reason.sentence += &format!("; this code was inlined for a call {call}");
        Some(reason)
    }

    /// The calls that were replaced by the code at `at`, from the innermost outwards.
    fn inlined_calls(&self, at: Location) -> impl Iterator<Item = Origin> {
        let block = &self.input.blocks[at.block];
        let scope = block.statements.get(at.index).map_or(block.terminator.scope, |it| it.scope);
        let scopes = &self.input.scopes;
        let around = std::iter::successors(Some(scope), |&scope| scopes[scope].parent);
        around.filter_map(|scope| scopes[scope].inlined_at)
    }

    fn folded(&self, mut all: Vec<(Location, Reason)>, fold: Fold) -> Vec<(Location, Reason)> {
        all.retain(|(at, reason)| !self.only_tidies_a_macro(*at, reason));
        // The first of a group speaks for it, so that should be the one that a reader looks for.
        all.sort_by_cached_key(|&(at, _)| {
            let is_unwritten = self.line(at).is_none();
            (self.is_hidden(at), is_unwritten, !self.sets_variable(at), at.block, at.index)
        });

        let mut folded = Vec::new();
        let mut groups: IndexMap<_, (Location, Reason, usize)> = IndexMap::default();
        for (at, reason) in all {
            let line = if fold == Fold::All { None } else { self.line(at) };
            if fold == Fold::Unwritten && line.is_some() {
                folded.push((at, reason));
                continue;
            }
            let group = groups.entry((reason.decided_in.clone(), line));
            group.and_modify(|(.., others)| *others += 1).or_insert((at, reason, 0));
        }

        for ((_, line), (at, mut reason, others)) in groups {
            let place = match (fold, line) {
                (Fold::All, _) => "in this function".to_owned(),
                (_, Some(line)) => format!("on line {line}"),
                (_, None) => "in code from macros, sugar or the library".to_owned(),
            };
            if others > 0 {
                reason.sentence += &format!(" [and {others} more like it {place}]");
            }
            folded.push((at, reason));
        }
        folded
    }

    /// The line of a statement that the programmer wrote.
    fn line(&self, at: Location) -> Option<u32> {
        let Whereabouts::Line(line) = self.names.whereabouts(self.origin(at)) else { return None };
        Some(line)
    }

    /// What a pass makes of the body of `println!` is the same in every program.
    fn only_tidies_a_macro(&self, at: Location, reason: &Reason) -> bool {
        let whereabouts = self.names.whereabouts(self.origin(at));
        reason.outcome == Outcome::Applied && matches!(whereabouts, Whereabouts::Macro(..))
    }

    fn sets_variable(&self, at: Location) -> bool {
        let statement = self.input.blocks[at.block].statements.get(at.index);
        let assignment = statement.and_then(|statement| statement.as_assignment());
        assignment.is_some_and(|(place, _)| self.input.locals[place.local].name.is_some())
    }

    /// A listing shows cleanup blocks and storage markers only when it is asked to.
    fn is_hidden(&self, at: Location) -> bool {
        let block = &self.input.blocks[at.block];
        let statement = block.statements.get(at.index);
        block.is_cleanup || statement.is_some_and(|it| it.as_assignment().is_none())
    }
}
