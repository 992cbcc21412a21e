//! Checks that each place holds a value when it is used, and that each move is from a place that
//! can be left empty.
//!
//! Dataflow says whether a place *may* be empty at a point, on any path. Only when it may do we
//! search backward for the move that is to blame.

use base::{Diagnostic, Few, HashSet, Origin};
use hir::HirLookups;
use index_vec::IndexVec;
use mir::dataflow::*;
use mir::*;
use types::{AdtKind, SignatureQueries, TraitQueries, TyKind, TypeLookups};

use crate::check::Subject;
use crate::flow::{Action, Point, search};

/// Where locals may hold something to drop.
pub struct Initialization {
    paths: MovePaths,
    full_after: IndexVec<BasicBlock, BitSet>,
    /// The drops that may find a value.
    pub real_drops: HashSet<Point>,
}

struct Checker<'a> {
    subject: &'a Subject<'a>,
    paths: &'a MovePaths,
    errors: &'a mut Vec<Diagnostic>,
    /// Each set of moves, and each variable that is never set, is reported once.
    blamed: HashSet<(Local, Vec<Point>)>,
    refused_moves: HashSet<Origin>,
}

impl Initialization {
    pub fn check(subject: &Subject, errors: &mut Vec<Diagnostic>) -> Initialization {
        let &Subject { cx, body, ref flow, .. } = subject;
        let paths = tracked_paths(subject);
        let analysis = MaybeInitialized { cx, body, paths: &paths };
        let (blamed, refused_moves) = Default::default();
        let mut checker = Checker { subject, paths: &paths, errors, blamed, refused_moves };
        let (mut full_after, mut real_drops) = (IndexVec::new(), HashSet::default());
        for (block, facts) in solve_forward(&analysis, body).into_iter_enumerated() {
            let (mut facts, data) =
                (facts.expect("MIR is built with no dead block"), &body.blocks[block]);
            for (index, statement) in data.statements.iter().enumerate() {
                checker.check_point(flow.point(Location { block, index }), &facts);
                analysis.statement(&mut facts, statement, Location { block, index });
            }
            let end = body.terminator_location(block);
            checker.check_point(flow.point(end), &facts);
            if let TerminatorKind::Drop { place, .. } = data.terminator.kind
                && may_be_in(&paths, &facts.maybe_full, place.local)
            {
                real_drops.insert(flow.point(end));
            }
            analysis.terminator(&mut facts, &data.terminator, end);
            full_after.push(facts.maybe_full);
        }
        Initialization { paths, full_after, real_drops }
    }

    pub fn may_be_full_after(&self, block: BasicBlock, local: Local) -> bool {
        may_be_in(&self.paths, &self.full_after[block], local)
    }
}

/// A temporary that only carries an operand is written once and read once, and needs no watching.
fn tracked_paths(&Subject { cx, body, .. }: &Subject) -> MovePaths {
    let env = cx.typing_env(cx.owner_of(body.def));
    let statements = body.blocks.iter().flat_map(|block| &block.statements);
    let has_storage: HashSet<Local> = statements.filter_map(Statement::marked_local).collect();
    MovePaths::new(cx, body, |local| {
        let LocalDecl { ty, name, .. } = body.locals[local];
        let is_declared =
            name.is_some() || has_storage.contains(&local) || body.is_in_signature(local);
        local != RETURN_PLACE && (is_declared || (!ty.is_scalar() && cx.needs_drop(env, ty)))
    })
}

fn may_be_in(paths: &MovePaths, set: &BitSet, local: Local) -> bool {
    let Lookup::Exact(root) = paths.find(local.into()) else { return true };
    let mut found = false;
    paths.subtree(root, &mut |path| found |= set.contains(path.index()));
    found
}

impl Checker<'_> {
    fn check_point(&mut self, point: Point, facts: &Initialized) {
        let flow = &self.subject.flow;
        for &(place, action) in flow.actions[point].iter().filter(|_| !flow.block(point).is_cleanup)
        {
            let Action::Access(access) = action else { continue };
            let empty = match access {
                Access::Drop | Access::Mention => None,
                Access::Store | Access::CallResult => self.empty_around(place, facts),
                Access::Inspect | Access::Borrow(BorrowKind::Fake) => self.empty_path(place, facts),
                _ => self.empty_part(place, facts),
            };
            match empty {
                Some(empty) => self.report_empty(point, place, access, self.paths.places[empty]),
                None if access == Access::Move => self.check_can_move(point, place),
                None => {}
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

    /// The same, or else any part of the place that may be empty.
    fn empty_part(&self, place: Place, facts: &Initialized) -> Option<MovePath> {
        let mut empty = self.empty_path(place, facts);
        // An index could mean any element.
        let index = place.projection.iter().position(|step| matches!(step, Projection::Index(_)));
        let whole = index.map_or(place, |index| place.prefix(index));
        self.paths.effect(self.subject.body, whole, Access::Move, |part, _| {
            empty = empty.or(facts.maybe_empty.contains(part.index()).then_some(part));
        });
        empty
    }

    /// A field can be written only if the value that it belongs to is there.
    fn empty_around(&self, place: Place, facts: &Initialized) -> Option<MovePath> {
        let (around, step) = place.steps().next_back()?;
        match (around.ty(&self.subject.body.locals).kind(), step) {
            (_, Projection::Index(_)) => self.empty_part(around, facts),
            (TyKind::Adt(def, _), _) if self.subject.cx.adt_def(def).kind == AdtKind::Union => {
                self.empty_path(around, facts).filter(|_| around.is_indirect())
            }
            _ => self.empty_path(around, facts),
        }
    }

    fn report_empty(&mut self, point: Point, place: Place, access: Access, empty: Place) {
        let Subject { flow, names, body, .. } = self.subject;
        let moves = self.moves_before(point, empty);
        if !self.blamed.insert((place.local, moves.iter().map(|it| it.0).collect())) {
            return;
        }
        let verb = match access {
            _ if access.is_borrow() => "borrowed",
            _ if access.is_write() => "assigned to",
            _ => "used",
        };
        let (at, name) = (flow.origin(point), names.quoted(place));
        let Some(&(_, moved)) = moves.first() else {
            let error =
                Diagnostic::coded("E0381", at, format!("{name} is {verb} before it has a value"));
            let error = error.label(body.locals[place.local].origin, "declared here, with none");
            return self
                .errors
                .push(error.note("every path to a use must assign the whole variable"));
        };
        let what =
            if moved.projection.len() > place.projection.len() { "part of it" } else { "it" };
        let mut error =
            Diagnostic::coded("E0382", at, format!("{name} is {verb} after {what} was moved"))
                .here(format!("{verb} here"));
        for (site, moved) in moves {
            let when = if site >= point { ", in an earlier round of the loop" } else { "" };
            error = error
                .label(flow.origin(site), format!("{} is moved here{when}", names.quoted(moved)));
        }
        let ty = moved.ty(&body.locals);
        let error = error.note(format!("`{ty}` is not `Copy`, so using it by value moves it"));
        self.errors.push(error.help("borrow it with `&` where it is moved, or clone it there"));
    }

    /// The moves that can reach `point` and leave `empty` empty.
    fn moves_before(&self, point: Point, empty: Place) -> Vec<(Point, Place)> {
        let flow = &self.subject.flow;
        let target = self.paths.find(empty);
        let mut moves = Vec::new();
        search(flow.predecessors(point), |earlier| {
            for &(place, action) in flow.actions[earlier].iter().rev() {
                let mut decides = action == Action::StorageLive && place.local == empty.local;
                if let Action::Access(access) = action {
                    let mut note = |path, _| decides |= Lookup::Exact(path) == target;
                    self.paths.effect(self.subject.body, place, access, &mut note);
                    moves.extend((decides && access == Access::Move).then_some((earlier, place)));
                }
                if decides {
                    return Few::new();
                }
            }
            flow.predecessors(earlier)
        });
        moves.sort_by_key(|it| it.0);
        moves
    }

    fn check_can_move(&mut self, point: Point, place: Place) {
        let &Subject { cx, body, ref names, .. } = self.subject;
        let obstacle = place.steps().find_map(|(base, step)| {
            let ty = base.ty(&body.locals);
            Some(match (ty.kind(), step) {
                _ if cx.boxed_ty(ty).is_some() => return None,
                (TyKind::Ref(_, _, pointee), _)
                    if matches!(pointee.kind(), TyKind::Closure(..)) =>
                {
                    ("E0507", "the closure may be called again, and will need it".to_owned())
                }
                (_, Projection::Deref) => {
                    let pointee = base.deref();
                    let is_slice = matches!(pointee.ty(&body.locals).kind(), TyKind::Slice(_));
                    // An element of a slice is refused at the next step, in better words.
                    if is_slice && place != pointee {
                        return None;
                    }
                    ("E0507", format!("it is behind a `{ty}`, and its owner still needs it"))
                }
                (TyKind::Adt(def, _), _) if cx.destructor(def).is_some() => {
                    ("E0509", format!("the destructor of `{ty}` will need all of its fields"))
                }
                (TyKind::Slice(_), _) | (_, Projection::Index(_)) => {
                    ("E0508", format!("that would leave a hole in the `{ty}`"))
                }
                _ => return None,
            })
        });
        let Some((code, why)) = obstacle else { return };
        let at = self.source_of_move(point, place);
        if self.refused_moves.insert(at) {
            let error =
                Diagnostic::coded(code, at, format!("{} cannot be moved", names.quoted(place)));
            let note = format!("`{}` is not `Copy`", place.ty(&body.locals));
            self.errors.push(error.here(why).note(note).help("borrow it with `&`, or clone it"));
        }
    }

    /// When a pattern's variable does the moving, the mistake is in what the pattern was given.
    fn source_of_move(&self, point: Point, place: Place) -> Origin {
        let (flow, origin) = (&self.subject.flow, self.subject.flow.origin(point));
        let is_binding = flow.actions[point].last().is_some_and(|(destination, _)| {
            let declaration = &self.subject.body.locals[destination.local];
            declaration.name.is_some() && declaration.origin == origin
        });
        let is_scrutinee = |&earlier: &Point| match flow.actions[earlier][..] {
            [.., (it, Action::Access(Access::Mention))] => it == place.prefix(it.projection.len()),
            _ => false,
        };
        let mut earlier = (0..point.index()).rev().map(Point::new).filter(|_| is_binding);
        earlier.find(is_scrutinee).map_or(origin, |scrutinee| flow.origin(scrutinee))
    }
}
