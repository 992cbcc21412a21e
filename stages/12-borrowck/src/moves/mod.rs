//! Checks that each place holds a value when it is used, and that each move is from a place that
//! can be left empty.
//!
//! ```text
//! let text = String::new();          may be full
//! if early { consume(text) }         after the `if`: may be full, and may be empty
//! text.len()                         an error, since it may be empty
//! ```
//!
//! Dataflow says whether a place *may* be empty at a point, on any path. Only when it may do we
//! search backward for the move that is to blame.

mod assignments;
mod empty;
mod immovable;

use base::{Diagnostic, HashMap, HashSet, Origin};
use index_vec::IndexVec;
use mir::dataflow::*;
use mir::*;
use types::TraitQueries;

use crate::check::Subject;
use crate::flow::{Action, Point};
pub use assignments::{earlier_assignment, may_be_unassigned};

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
    /// Each set of moves, and each variable that is never set, has one error: for this place, and
    /// at this position in `errors`.
    blamed: HashMap<(Local, Vec<Point>), (Place, usize)>,
    refused_moves: HashSet<Origin>,
}

impl Initialization {
    /// Checks each point against what is known there, and keeps what the later checks will need.
    pub fn check(subject: &Subject, errors: &mut Vec<Diagnostic>) -> Initialization {
        let &Subject { cx, body, ref flow, .. } = subject;
        let paths = tracked_paths(subject);
        let analysis = MaybeInitialized { cx, body, paths: &paths };
        let mut checker = Checker::new(subject, &paths, errors);
        let mut full_after = IndexVec::new();
        let mut real_drops = HashSet::default();

        // The analysis gives the facts at the start of each block. We carry them through it.
        for (block, facts) in solve_forward(&analysis, body).into_iter_enumerated() {
            let mut facts = facts.expect("MIR is built with no dead block");
            let data = &body.blocks[block];
            for (index, statement) in data.statements.iter().enumerate() {
                let location = Location { block, index };
                checker.check_point(flow.point(location), &facts);
                analysis.statement(&mut facts, statement, location);
            }

            let end = body.terminator_location(block);
            checker.check_point(flow.point(end), &facts);
            if let TerminatorKind::Drop { place, .. } = data.terminator.kind
                && any_part_is_in(&facts.maybe_full, &paths, place.local)
            {
                real_drops.insert(flow.point(end));
            }
            analysis.terminator(&mut facts, &data.terminator, end);
            full_after.push(facts.maybe_full);
        }
        Initialization { paths, full_after, real_drops }
    }

    /// The moves that may have left `local`, or a part of it, empty at `point`.
    pub fn moves_out_of(
        &self,
        subject: &Subject,
        local: Local,
        point: Point,
    ) -> Vec<(Point, Place)> {
        let Lookup::Exact(root) = self.paths.find(local.into()) else { return Vec::new() };
        let mut no_errors = Vec::new();
        let checker = Checker::new(subject, &self.paths, &mut no_errors);

        let mut moves = Vec::new();
        self.paths.subtree(root, &mut |part| {
            moves.extend(checker.moves_before(point, self.paths.places[part]));
        });
        moves
    }

    pub fn may_be_full_after(&self, block: BasicBlock, local: Local) -> bool {
        any_part_is_in(&self.full_after[block], &self.paths, local)
    }
}

/// A temporary that only carries an operand is written once and read once, and needs no watching.
fn tracked_paths(subject: &Subject) -> MovePaths {
    let &Subject { cx, body, .. } = subject;
    let env = subject.env();
    let statements = body.blocks.iter().flat_map(|block| &block.statements);
    let has_storage: HashSet<Local> = statements.filter_map(Statement::marked_local).collect();
    MovePaths::new(cx, body, |local| {
        let LocalDecl { ty, name, .. } = body.locals[local];
        let is_declared =
            name.is_some() || has_storage.contains(&local) || body.is_in_signature(local);
        local != RETURN_PLACE && (is_declared || (!ty.is_scalar() && cx.needs_drop(env, ty)))
    })
}

/// Of a local that is not tracked nothing is known, so it may be in any set.
fn any_part_is_in(set: &BitSet, paths: &MovePaths, local: Local) -> bool {
    let Lookup::Exact(root) = paths.find(local.into()) else { return true };
    let mut found = false;
    paths.subtree(root, &mut |path| found |= set.contains(path.index()));
    found
}

impl<'a> Checker<'a> {
    fn new(subject: &'a Subject, paths: &'a MovePaths, errors: &'a mut Vec<Diagnostic>) -> Self {
        Checker {
            subject,
            paths,
            errors,
            blamed: HashMap::default(),
            refused_moves: HashSet::default(),
        }
    }

    fn check_point(&mut self, point: Point, facts: &Initialized) {
        let flow = &self.subject.flow;
        // A cleanup block only drops, and may drop what is not there.
        if flow.is_cleanup(point) {
            return;
        }
        for &(place, action) in &flow.actions[point] {
            let Action::Access(access) = action else { continue };
            if let Some(empty) = self.needed_but_empty(place, access, facts) {
                self.report_empty(point, place, access, self.paths.places[empty]);
            } else if access == Access::Move {
                self.check_can_move(point, place);
            }
        }
    }
}
