//! Replaces each "drop this if it is there" by code that knows whether it is.
//!
//! | On the paths that reach the drop, the place is | The drop becomes |
//! |---|---|
//! | always empty | nothing |
//! | always full | itself |
//! | sometimes full | a test of a *drop flag*, kept up to date at run time |
//! | partly moved | one of these for each of its fields |
//!
//! Here, the end of `f` drops `b`, `a` and `pair`, in that order:
//!
//! ```text
//! fn f(pair: (String, String), a: String, b: String, early: bool) {
//!     consume(pair.0);                     `pair` is partly moved:      drop(pair.1)
//!     consume(a);                          `a` is always empty:         nothing
//!     if early { consume(b) }              `b` is sometimes full:       if flag { drop(b) }
//! }
//! ```
//!
//! Dataflow gives two bits for each *move path*, which is a local or a part of one that is somewhere
//! moved on its own: may it be full here, and may it be empty? A move empties a path and the
//! paths inside it, so after `consume(pair.0)` the bits of `pair` itself still say "full".
//! Afterwards, `flags` adds the code that sets and clears each flag.

use std::sync::Arc;

use base::{DefId, IndexMap, Outcome};
use hir::{HirLookups, LangItem};
use mir::dataflow::*;
use mir::*;
use query::Cx;
use types::*;

use crate::cleanup::cleaned_up;
use crate::flags::Flags;
use crate::futures;
use crate::writer::{Next, Writer};

pub(crate) fn elaborated_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    let built = cleaned_up(cx.built_mir(def));
    let is_async = futures::is_async(&built);
    if !is_async && !built.blocks.iter().any(|block| as_drop(block).is_some()) {
        return built;
    }
    let env = cx.typing_env(cx.owner_of(def));
    let paths = MovePaths::new(cx, &built, |local| cx.needs_drop(env, built.locals[local].ty));
    let analysis = MaybeInitialized { cx, body: &built, paths: &paths };

    // The facts are about the built body, so the changes go into a copy.
    let mut writer = Writer::new(cx, env, Body::clone(&built));
    let mut flags = Flags { paths: &paths, locals: IndexMap::default() };
    for (block, facts) in solve_forward(&analysis, &built).into_iter_enumerated() {
        // A block that cannot be reached has no facts.
        if let Some(mut facts) = facts
            && let Some((place, next)) = as_drop(&built.blocks[block])
        {
            analysis.statements(&mut facts, &built, block);
            writer.stand_for(&built.blocks[block].terminator);
            Site { facts: &facts, flags: &mut flags }.elaborate(&mut writer, block, place, next);
        }
    }
    flags.keep_up_to_date(&mut writer, &built);
    if is_async {
        futures::trim(&mut writer);
    }
    Arc::new(writer.finish("drop elaboration"))
}

/// What a block drops at its end, and where it goes then.
fn as_drop(block: &BasicBlockData) -> Option<(Place, Next)> {
    let TerminatorKind::Drop { place, target, unwind } = block.terminator.kind else { return None };
    Some((place, Next { target, unwind }))
}

/// Whether `body` is that of an `async` block or function, and `place` the future that runs it.
fn is_own_future(body: &Body, place: Place) -> bool {
    body.kind == BodyKind::Coroutine && place == SELF_ARG.into()
}

/// One `Drop` of the built body, and what is known there.
struct Site<'a, 'f> {
    facts: &'a Initialized,
    flags: &'a mut Flags<'f>,
}

/// A part of a value that is dropped piece by piece.
#[derive(Clone, Copy)]
enum Piece {
    Tracked(MovePath),
    /// A field that is never moved alone, and so is there whenever this path around it is.
    Untracked(Place, MovePath),
    /// The allocation of the `Box` with this path.
    Allocation(MovePath),
}

/// What a move path and its parts may hold, when control reaches one drop.
#[derive(Clone, Copy)]
enum State {
    Empty,
    Full,
    /// Full or empty as a whole, depending on the way that control has come.
    Conditional,
    /// Some part of it is moved on its own.
    Partial,
}

impl Site<'_, '_> {
    /// Replaces the drop of `place` at the end of `block` by a jump to code that does the job.
    fn elaborate(&mut self, writer: &mut Writer, block: BasicBlock, place: Place, next: Next) {
        let target = if let Lookup::Exact(path) = self.flags.paths.find(place) {
            let start = self.drop_path(writer, path, next);
            // A cleanup block repeats a drop that has been explained already.
            if writer.cx.journal().is_on() && !next.is_cleanup() {
                self.explain(writer, path, block, (start != next.target).then_some(start));
            }
            start
        } else if place.may_be_misaligned(writer.cx, writer.env, &writer.body.locals) {
            writer.drop(place, next)
        } else {
            // What lies behind a reference has no path, and is always there.
            return;
        };
        writer.body.blocks[block].terminator.kind = TerminatorKind::Goto { target };
    }

    /// Joins the bits of `path` with those of all the paths inside it.
    fn state(&self, path: MovePath) -> State {
        let mut may_be_full = false;
        let mut may_be_empty = false;
        self.flags.paths.subtree(path, &mut |part| {
            may_be_full |= self.facts.maybe_full.contains(part.index());
            may_be_empty |= self.facts.maybe_empty.contains(part.index());
        });
        match (may_be_full, may_be_empty) {
            (false, _) => State::Empty,
            (true, false) => State::Full,
            (true, true) if self.flags.paths.children[path].is_empty() => State::Conditional,
            (true, true) => State::Partial,
        }
    }

    /// The drop was at the end of `site`. `start` is the first block that stands for it, if any does.
    fn explain(
        &self,
        writer: &mut Writer,
        path: MovePath,
        site: BasicBlock,
        start: Option<BasicBlock>,
    ) {
        let mut block = start.unwrap_or(site);
        let place = self.flags.paths.places[path];
        let name = BodyPrinter::new(writer.cx, &writer.body).describe(place);
        let (outcome, sentence) = match self.state(path) {
            _ if is_own_future(&writer.body, place) => self.explain_captures(writer, path),
            State::Empty => (
                Outcome::Declined,
                format!("the drop of {name} is removed: every path here has left it empty"),
            ),
            State::Full => (
                Outcome::Applied,
                format!("the drop of {name} is certain: it always holds a value here"),
            ),
            State::Conditional => {
                // It goes beside the drop itself, which follows the test of the flag.
                if let Some((_, _, if_full)) = writer.body.blocks[block].terminator.kind.as_switch()
                {
                    block = if_full;
                }
                let why = "it is full on only some paths, so a flag decides";
                (Outcome::Applied, format!("the drop of {name} is conditional: {why}"))
            }
            State::Partial if start.is_none() => (
                Outcome::Declined,
                format!("the drop of {name} is removed: no part that needs one is left in it"),
            ),
            State::Partial => {
                let may_be_gone = self.facts.maybe_empty.contains(path.index());
                let lack = if may_be_gone {
                    "may be empty, wholly or in part"
                } else {
                    "may be partly moved"
                };
                (
                    Outcome::Applied,
                    format!("{name} {lack}, so only the parts that are left are dropped"),
                )
            }
        };
        writer.reasons.add(block, writer.origin, outcome, sentence);
    }

    /// A future's body drops its variables one by one, so of the future only the captures remain.
    fn explain_captures(&self, writer: &Writer, future: MovePath) -> (Outcome, String) {
        let names = BodyPrinter::new(writer.cx, &writer.body);
        let paths = self.flags.paths;

        let mut left = Vec::new();
        for capture in writer.fields(paths.places[future], None) {
            let may_be_there = match paths.find(capture) {
                Lookup::Exact(path) => !matches!(self.state(path), State::Empty),
                _ => self.facts.maybe_full.contains(future.index()),
            };
            let ty = writer.ty(capture);
            if may_be_there && writer.cx.needs_drop(writer.env, ty) {
                left.push(format!("the `{ty}` in `{}`", names.place(capture)));
            }
        }

        let future = names.whereabouts(writer.body.origin);
        if left.is_empty() {
            let why = "it has no capture left that needs one";
            (Outcome::Declined, format!("the drop of the future {future} is removed: {why}"))
        } else {
            let left = left.join(", ");
            let what = "is only that of the captures it may still hold";
            (Outcome::Applied, format!("the drop of the future {future} {what}: {left}"))
        }
    }

    /// Writes the blocks that drop whatever is left of `path`, and returns the first.
    fn drop_path(&mut self, writer: &mut Writer, path: MovePath, next: Next) -> BasicBlock {
        let place = self.flags.paths.places[path];
        match self.state(path) {
            State::Empty => next.target,
            // The drop glue of a future is made from this very body.
            _ if is_own_future(&writer.body, place) => self.drop_pieces(writer, path, next),
            State::Full => writer.drop(place, next),
            State::Conditional => {
                let drop = writer.drop(place, next);
                self.if_full(writer, path, drop, next)
            }
            State::Partial => self.drop_pieces(writer, path, next),
        }
    }

    fn drop_piece(&mut self, writer: &mut Writer, piece: Piece, next: Next) -> BasicBlock {
        let (path, work) = match piece {
            Piece::Tracked(path) => return self.drop_path(writer, path, next),
            Piece::Untracked(place, path) => (path, writer.drop(place, next)),
            Piece::Allocation(path) => {
                (path, writer.call_destructor(self.flags.paths.places[path], next))
            }
        };
        self.if_full(writer, path, work, next)
    }

    /// Goes to `work` if the path itself, whatever became of its parts, was not moved.
    fn if_full(
        &mut self,
        writer: &mut Writer,
        path: MovePath,
        work: BasicBlock,
        next: Next,
    ) -> BasicBlock {
        let has_nothing_to_do = work == next.target;
        if has_nothing_to_do || !self.facts.maybe_full.contains(path.index()) {
            return next.target;
        }
        if !self.facts.maybe_empty.contains(path.index()) {
            return work;
        }
        let flag = Operand::Copy(self.flags.flag(writer, path));
        writer.block(next.is_cleanup(), vec![], TerminatorKind::branch(flag, work, next.target))
    }

    /// *Opens* the drop of a value that may be partly moved, into one for each of its parts.
    fn drop_pieces(&mut self, writer: &mut Writer, path: MovePath, next: Next) -> BasicBlock {
        let cx = writer.cx;
        let place = self.flags.paths.places[path];
        let pieces = match writer.ty(place).kind() {
            // The contents go first, and then the memory that they were in.
            TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::Box) => {
                vec![self.piece(place.deref(), path), Piece::Allocation(path)]
            }
            TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::ManuallyDrop) => Vec::new(),
            TyKind::Adt(def, _) if cx.adt_def(def).is_enum() => {
                return self.drop_variant(writer, path, &cx.adt_def(def), next);
            }
            TyKind::Array(..) => self.elements(writer, path),
            // What remains is a struct, a tuple, a closure or a future. No other type can be partly moved.
            _ => self.fields(writer, path, None),
        };
        self.drop_in_turn(writer, &pieces, next)
    }

    /// The variant can be read only if the enum itself is there.
    fn drop_variant(
        &mut self,
        writer: &mut Writer,
        path: MovePath,
        adt: &AdtDef,
        next: Next,
    ) -> BasicBlock {
        let place = self.flags.paths.places[path];
        let switch = writer.switch_on_variant(place, adt, next, |writer, variant| {
            let fields = self.fields(writer, path, Some(variant));
            self.drop_in_turn(writer, &fields, next)
        });
        self.if_full(writer, path, switch, next)
    }

    fn fields(&self, writer: &Writer, path: MovePath, variant: Option<u32>) -> Vec<Piece> {
        let fields = writer.fields(self.flags.paths.places[path], variant);
        fields.into_iter().map(|field| self.piece(field, path)).collect()
    }

    fn elements(&self, writer: &Writer, path: MovePath) -> Vec<Piece> {
        let paths = self.flags.paths;
        let runs = paths.runs_of(&writer.body, paths.places[path]);
        let elements: Vec<Piece> = runs.into_iter().map(|run| self.piece(run, path)).collect();

        // As in rustc, the runs between the moved elements go from the last to the first.
        let is_one_run =
            |a: &_, b: &_| matches!((a, b), (Piece::Untracked(..), Piece::Untracked(..)));
        elements.chunk_by(is_one_run).rev().flatten().copied().collect()
    }

    /// `part` lies directly inside the path `whole`.
    fn piece(&self, part: Place, whole: MovePath) -> Piece {
        if let Lookup::Exact(path) = self.flags.paths.find(part) {
            Piece::Tracked(path)
        } else {
            Piece::Untracked(part, whole)
        }
    }

    /// Drops the pieces in order. If one panics, the later ones are still dropped.
    fn drop_in_turn(&mut self, writer: &mut Writer, pieces: &[Piece], next: Next) -> BasicBlock {
        writer.ladder(pieces, next, |writer, piece, next| self.drop_piece(writer, piece, next))
    }
}
