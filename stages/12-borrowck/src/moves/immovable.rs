//! The places that nothing can be moved out of, because someone else counts on them being full.
//!
//! ```text
//! *reference        its owner will drop it
//! guard.field       if `guard` has a destructor, that will look at it
//! list[i]           which element has gone would be known only at run time
//! ```

use base::Origin;
use mir::*;
use types::{TraitQueries, TyKind, TypeLookups};

use super::Checker;
use crate::errors::moves::{Immovable, cannot_move, with_remedy};
use crate::flow::{Action, Point};
use crate::suggestions::in_source;

impl Checker<'_> {
    pub(super) fn check_can_move(&mut self, point: Point, place: Place) {
        let mut steps = place.steps();
        let Some(why) = steps.find_map(|(base, step)| self.obstacle(base, step, place)) else {
            return;
        };
        let at = self.source_of_move(point, place);
        if self.refused_moves.insert(at) {
            let name = self.subject.names.quoted(place);
            let ty = self.subject.ty(place);
            let fix =
                in_source(self.subject.cx, self.subject.body.def, |it| it.avoid_move(at.node, ty));
            self.errors.push(with_remedy(cannot_move(at, &name, ty, why), fix));
        }
    }

    /// What is wrong with taking `step` from `base`, on the way to the place that is `moved`.
    fn obstacle(&self, base: Place, step: Projection, moved: Place) -> Option<Immovable> {
        let cx = self.subject.cx;
        let ty = self.subject.ty(base);
        // A box owns its contents, and can free its memory without them.
        if cx.boxed_ty(ty).is_some() {
            return None;
        }
        if step == Projection::Deref {
            return self.obstacle_behind(base, moved);
        }

        if matches!(ty.kind(), TyKind::Adt(def, _) if cx.destructor(def).is_some()) {
            Some(Immovable::FieldOf(ty))
        } else if matches!(ty.kind(), TyKind::Slice(_)) || matches!(step, Projection::Index(_)) {
            Some(Immovable::ElementOf(ty))
        } else {
            None
        }
    }

    fn obstacle_behind(&self, pointer: Place, moved: Place) -> Option<Immovable> {
        let ty = self.subject.ty(pointer);
        let pointee = self.subject.ty(pointer.deref()).kind();
        if matches!((ty.kind(), pointee), (TyKind::Ref(..), TyKind::Closure(..))) {
            return Some(Immovable::Captured);
        }
        // An element of a slice is refused at the next step, in better words.
        if matches!(pointee, TyKind::Slice(_)) && moved != pointer.deref() {
            return None;
        }
        Some(Immovable::Behind(ty))
    }

    /// When a pattern's variable does the moving, the mistake is in what the pattern was given:
    /// in `match *maybe { Some(text) => .. }`, it is `*maybe`.
    fn source_of_move(&self, point: Point, moved: Place) -> Origin {
        let flow = &self.subject.flow;
        if !self.is_binding(point) {
            return flow.origin(point);
        }
        // A `match` starts by mentioning its scrutinee.
        let is_scrutinee = |&earlier: &Point| {
            let [.., (place, Action::Access(Access::Mention))] = flow.actions[earlier][..] else {
                return false;
            };
            place == moved.prefix(place.projection.len())
        };
        let mut earlier_points = (0..point.index()).rev().map(Point::new);
        flow.origin(earlier_points.find(is_scrutinee).unwrap_or(point))
    }

    /// Whether a variable gets its value here, at the very place where it is declared.
    fn is_binding(&self, point: Point) -> bool {
        let flow = &self.subject.flow;
        let Some((destination, _)) = flow.actions[point].last() else { return false };
        let declaration = &self.subject.body.locals[destination.local];
        declaration.name.is_some() && declaration.origin == flow.origin(point)
    }
}
