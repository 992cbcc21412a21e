//! Replaces each "drop this if it is there" by code that knows whether it is.
//!
//! | On the paths that reach the drop, the place is | The drop becomes |
//! |---|---|
//! | always empty | nothing |
//! | always full | itself |
//! | sometimes full | a test of a *drop flag*, kept up to date at run time |
//! | partly moved | one of these for each of its fields |

use std::sync::Arc;

use base::{DefId, IndexMap};
use hir::HirLookups;
use mir::dataflow::*;
use mir::*;
use query::Cx;
use types::*;

use crate::cleanup::cleaned_up;
use crate::flags::Flags;
use crate::writer::{Next, Writer};

pub(crate) fn elaborated_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    let (built, env) = (cleaned_up(cx.built_mir(def)), cx.typing_env(cx.owner_of(def)));
    let is_drop =
        |data: &BasicBlockData| matches!(data.terminator.kind, TerminatorKind::Drop { .. });
    if !built.blocks.iter().any(is_drop) {
        return built;
    }
    let paths = MovePaths::new(cx, &built, |local| cx.needs_drop(env, built.locals[local].ty));
    let analysis = MaybeInitialized { cx, body: &built, paths: &paths };
    let mut writer = Writer::new(cx, env, Body::clone(&built));
    let mut flags = Flags { paths: &paths, locals: IndexMap::default() };
    for (block, facts) in solve_forward(&analysis, &built).into_iter_enumerated() {
        let Terminator { kind, origin, scope } = &built.blocks[block].terminator;
        let (Some(mut facts), &TerminatorKind::Drop { place, target, unwind }) = (facts, kind)
        else {
            continue;
        };
        (writer.origin, writer.scope) = (*origin, *scope);
        let next = Next { target, unwind };
        let target = match paths.find(place) {
            Lookup::Exact(path) => {
                analysis.statements(&mut facts, &built, block);
                let mut site = Site { facts: &facts, flags: &mut flags };
                site.explain(&writer, path, unwind);
                site.drop_path(&mut writer, path, next)
            }
            _ if place.may_be_misaligned(cx, env, &built.locals) => writer.drop(place, next),
            // What lies behind a reference has no path, and is always there.
            _ => continue,
        };
        writer.body.blocks[block].terminator.kind = TerminatorKind::Goto { target };
    }
    flags.keep_up_to_date(&mut writer, &built);
    writer.body.sort_blocks();
    if cfg!(debug_assertions) {
        validate(cx, env, &writer.body, "drop elaboration");
    }
    Arc::new(writer.body)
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

impl Site<'_, '_> {
    /// Whether any part of the path may be full, and whether any may be empty.
    fn state(&self, path: MovePath) -> (bool, bool) {
        let (mut full, mut empty) = (false, false);
        self.flags.paths.subtree(path, &mut |part| {
            full |= self.facts.maybe_full.contains(part.index());
            empty |= self.facts.maybe_empty.contains(part.index());
        });
        (full, empty)
    }

    fn explain(&self, writer: &Writer, path: MovePath, unwind: UnwindAction) {
        let (journal, at, paths) = (writer.cx.journal(), writer.origin, self.flags.paths);
        if unwind == UnwindAction::Terminate {
            return;
        }
        let name = || BodyPrinter::new(writer.cx, &writer.body).place(paths.places[path]);
        match self.state(path) {
            (false, _) => journal.declined(at, || {
                format!("the drop of `{}` is removed: it never holds a value here", name())
            }),
            (true, false) => journal.applied(at, || {
                format!("the drop of `{}` is certain: it always holds a value here", name())
            }),
            _ if paths.children[path].is_empty() => journal.applied(at, || {
                format!(
                    "the drop of `{}` is conditional: only some paths move it, so a flag decides",
                    name()
                )
            }),
            _ => journal.applied(at, || {
                format!("`{}` may be partly moved, so each part is dropped on its own", name())
            }),
        }
    }

    fn drop_path(&mut self, writer: &mut Writer, path: MovePath, next: Next) -> BasicBlock {
        let (paths, place) = (self.flags.paths, self.flags.paths.places[path]);
        match self.state(path) {
            (false, _) => next.target,
            (true, false) => writer.drop(place, next),
            _ if paths.children[path].is_empty() => {
                self.drop_piece(writer, Piece::Untracked(place, path), next)
            }
            _ => self.drop_pieces(writer, path, next),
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
        if work == next.target || !self.facts.maybe_full.contains(path.index()) {
            return next.target;
        }
        if !self.facts.maybe_empty.contains(path.index()) {
            return work;
        }
        let flag = Operand::Copy(self.flags.flag(writer, path));
        writer.block(next.is_cleanup(), vec![], TerminatorKind::branch(flag, work, next.target))
    }

    fn drop_pieces(&mut self, writer: &mut Writer, path: MovePath, next: Next) -> BasicBlock {
        let (paths, place) = (self.flags.paths, self.flags.paths.places[path]);
        let piece = |place| match paths.find(place) {
            Lookup::Exact(part) => Piece::Tracked(part),
            _ => Piece::Untracked(place, path),
        };
        let ty = writer.ty(place);
        let pieces: Vec<Piece> = match ty.kind() {
            _ if writer.cx.boxed_ty(ty).is_some() => {
                vec![piece(place.deref()), Piece::Allocation(path)]
            }
            TyKind::Adt(def, _) if writer.cx.is_lang_item(def, hir::LangItem::ManuallyDrop) => {
                vec![]
            }
            TyKind::Adt(def, _) if writer.cx.adt_def(def).is_enum() => {
                let adt = writer.cx.adt_def(def);
                let switch = writer.switch_on_variant(place, &adt, next, |writer, variant| {
                    let pieces: Vec<_> =
                        writer.fields(place, Some(variant)).into_iter().map(piece).collect();
                    self.ladder(writer, &pieces, next)
                });
                return self.if_full(writer, path, switch, next);
            }
            TyKind::Array(..) => {
                let elements: Vec<_> =
                    paths.runs_of(&writer.body, place).into_iter().map(piece).collect();
                // As in rustc, the runs between the moved elements go from the last to the first.
                let is_run =
                    |a: &_, b: &_| matches!((a, b), (Piece::Untracked(..), Piece::Untracked(..)));
                elements.chunk_by(is_run).rev().flatten().copied().collect()
            }
            _ => writer.fields(place, None).into_iter().map(piece).collect(),
        };
        self.ladder(writer, &pieces, next)
    }

    fn ladder(&mut self, writer: &mut Writer, pieces: &[Piece], next: Next) -> BasicBlock {
        writer.ladder(pieces, next, |writer, piece, next| self.drop_piece(writer, piece, next))
    }
}
