//! Which parts of a place an access needs to be there, and whose fault it is if one may not be.
//!
//! ```text
//! drop(pair.0);
//! pair.1.len()        fine: it needs `pair` to have been set, and all of `pair.1`
//! pair.0 = other      fine: it needs only `pair`
//! drop(pair)          an error: it needs every part of `pair`
//! ```

use base::{Diagnostic, Few};
use mir::dataflow::{Initialized, Lookup, MovePath};
use mir::*;
use types::{AdtKind, Foldable, SignatureQueries, TyKind};

use super::Checker;
use crate::errors::moves::{EarlierMove, never_assigned, used_after_move, with_remedy};
use crate::flow::{Action, Point, search};
use crate::suggestions::in_source;

impl Checker<'_> {
    /// A path that must hold a value for this access, and may not.
    pub(super) fn needed_but_empty(
        &self,
        place: Place,
        access: Access,
        facts: &Initialized,
    ) -> Option<MovePath> {
        match access {
            // At this stage a drop means "if it is there", and `let _ = x` reads nothing.
            Access::Drop | Access::Mention => None,
            Access::Store | Access::CallResult => self.empty_around(place, facts),
            // An enum's variant can be tested after one of its fields has gone.
            Access::Inspect | Access::Borrow(BorrowKind::Fake) => self.empty_path(place, facts),
            Access::Copy | Access::Move | Access::Borrow(_) | Access::RawBorrow(_) => {
                self.empty_path(place, facts).or_else(|| self.empty_part(place, facts))
            }
        }
    }

    /// The path that the place is, or lies in, if that may be empty.
    fn empty_path(&self, place: Place, facts: &Initialized) -> Option<MovePath> {
        let (Lookup::Exact(path) | Lookup::Within(path)) = self.paths.find(place) else {
            return None;
        };
        facts.maybe_empty.contains(path.index()).then_some(path)
    }

    /// The first part of the place that may be empty.
    fn empty_part(&self, place: Place, facts: &Initialized) -> Option<MovePath> {
        // An index could mean any element.
        let index = place.projection.iter().position(|step| matches!(step, Projection::Index(_)));
        let whole = index.map_or(place, |index| place.prefix(index));

        // The parts of a place are the paths that moving it would affect.
        let mut empty = None;
        self.paths.effect(self.subject.body, whole, Access::Move, |part, _| {
            if empty.is_none() && facts.maybe_empty.contains(part.index()) {
                empty = Some(part);
            }
        });
        empty
    }

    /// A field can be written only if the value that it belongs to is there.
    fn empty_around(&self, place: Place, facts: &Initialized) -> Option<MovePath> {
        let (around, step) = place.steps().next_back()?;
        if let Projection::Index(_) = step {
            return self.empty_path(around, facts).or_else(|| self.empty_part(around, facts));
        }
        // But writing any field of a union is what gives the union its value.
        if let TyKind::Adt(def, _) = self.subject.ty(around).kind()
            && self.subject.cx.adt_def(def).kind == AdtKind::Union
            && !around.is_indirect()
        {
            return None;
        }
        self.empty_path(around, facts)
    }

    /// Reports an access to `place` that needs `empty`.
    pub(super) fn report_empty(
        &mut self,
        point: Point,
        place: Place,
        access: Access,
        empty: Place,
    ) {
        let moves = self.moves_before(point, empty);
        let culprits = (place.local, moves.iter().map(|&(site, _)| site).collect());
        let earlier = self.blamed.get(&culprits).copied();
        if earlier.is_some_and(|(reported, _)| moves.is_empty() || says_no_more(place, reported)) {
            return;
        }

        let error = self.error_for_empty(point, place, access, &moves);
        if let Some((_, position)) = earlier {
            self.errors[position] = error;
            self.blamed.insert(culprits, (place, position));
        } else {
            self.blamed.insert(culprits, (place, self.errors.len()));
            self.errors.push(error);
        }
    }

    fn error_for_empty(
        &self,
        point: Point,
        place: Place,
        access: Access,
        moves: &[(Point, Place)],
    ) -> Diagnostic {
        let subject = self.subject;
        let at = subject.flow.origin(point);
        let name = subject.names.quoted(place);

        // If no move emptied it, then it was never filled.
        let Some(&(_, first_moved)) = moves.first() else {
            let declared = subject.body.locals[place.local].origin;
            let fix = in_source(subject.cx, subject.body.def, |it| it.initialize(declared.node));
            return never_assigned(at, &name, access, declared).fixes(fix);
        };

        let describe = |&(site, moved): &(Point, Place)| EarlierMove {
            at: subject.flow.origin(site),
            name: subject.names.quoted(moved),
            is_in_earlier_round: site >= point,
        };
        let moves: Vec<EarlierMove> = moves.iter().map(describe).collect();
        let is_partial = first_moved.projection.len() > place.projection.len();
        let ty = subject.ty(first_moved);
        let error = used_after_move(at, &name, access, &moves, ty, is_partial);

        let sites = moves.iter().map(|moved| moved.at.node);
        let fix = in_source(subject.cx, subject.body.def, |it| it.avoid_moves(sites, ty));
        with_remedy(error, fix)
    }

    /// The moves that can reach `point` and leave `empty` empty.
    pub(super) fn moves_before(&self, point: Point, empty: Place) -> Vec<(Point, Place)> {
        let flow = &self.subject.flow;
        let mut moves = Vec::new();
        search(flow.predecessors(point), |earlier| {
            // On each way back, only the last action that fills or empties it matters.
            let mut actions = flow.actions[earlier].iter().rev();
            let Some(&(place, action)) = actions.find(|&&action| self.affects(action, empty))
            else {
                return flow.predecessors(earlier);
            };
            if action == Action::Access(Access::Move) {
                moves.push((earlier, place));
            }
            Few::new()
        });
        moves.sort_by_key(|&(site, _)| site);
        moves
    }

    /// Whether an action fills or empties `target`.
    fn affects(&self, (place, action): (Place, Action), target: Place) -> bool {
        let Action::Access(access) = action else {
            return action == Action::StorageLive && place.local == target.local;
        };
        let target = self.paths.find(target);
        let mut is_affected = false;
        self.paths.effect(self.subject.body, place, access, |path, _| {
            is_affected |= Lookup::Exact(path) == target;
        });
        is_affected
    }
}

/// Of two uses after one move, the later gets the error, unless it is of the same place or of one
/// around it. As in rustc, a field with a lifetime in its type counts as a new place each time.
fn says_no_more(later: Place, reported: Place) -> bool {
    let has_lifetime = |step| matches!(step, Projection::Field(_, ty) if ty.has_erased_regions());
    reported.projection.starts_with(&later.projection) && !later.projection.iter().any(has_lifetime)
}
