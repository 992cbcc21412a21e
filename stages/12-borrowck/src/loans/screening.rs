//! A quick test that most loans pass, and that spares them the walk along their lives.
//!
//! Each point gets a *phase*: a number that never goes down along any path. The points of one loop
//! share a phase. A loan can be alive only from the phase in which it is issued, to the last one in
//! which a holder is needed. If nothing that it forbids is done in those, it meets no conflict.
//!
//! ```text
//! 0   x = 1         forbidden, but too early
//! 1   r = &x
//! 2   read(x)       allowed
//! 3   read(r)       the last need
//! 4   x = 2         forbidden, but too late
//! ```
//!
//! A loan that fails the test may still be fine. Only the walk finds errors.

use base::{Few, HashMap};
use index_vec::{IndexVec, index_vec};
use mir::*;
use types::Region;

use super::{Borrow, Loans, conflicts};
use crate::check::Subject;
use crate::flow::{Action, Point};

type Phase = usize;

/// The last phase of a loan that escapes.
const FOR_EVER: Phase = Phase::MAX;

/// With more uses of the borrowed local than this to look at, the walk may well be quicker.
const MOST_USES: usize = 64;

pub(super) struct Screening<'a> {
    loans: &'a Loans<'a>,
    phases: IndexVec<Point, Phase>,
    /// For the region of each borrow, the last phase in which its loan can be alive.
    last_phases: HashMap<Region, Phase>,
    /// What is done to each local, in the order of the phases.
    uses: IndexVec<Local, Few<(Phase, Place, Action)>>,
}

impl<'a> Screening<'a> {
    pub fn new(loans: &'a Loans<'a>, borrows: &[Borrow]) -> Screening<'a> {
        let Loans { subject, regions, liveness } = loans;
        let phases = phases(subject);

        let last_need = |region: Region| {
            if regions.constraints.free.contains(region) {
                return FOR_EVER;
            }
            let holders = liveness.holders_of(region).into_iter();
            let needs = holders.flat_map(|it| liveness.points_with_need(it.local, it.need));
            needs.map(|point| phases[point]).max().unwrap_or(0)
        };
        let starts = borrows.iter().map(|borrow| borrow.region);
        let last_phases = regions.constraints.greatest_among_shorter(starts, last_need);

        let mut uses = index_vec![Few::new(); subject.body.locals.len()];
        for (point, place, action) in subject.flow.all_actions() {
            uses[place.local].push((phases[point], place, action));
        }
        for of_local in &mut uses {
            of_local.sort_by_key(|&(phase, ..)| phase);
        }
        Screening { loans, phases, last_phases, uses }
    }

    /// Whether the loan of this borrow is sure to meet no conflict.
    pub fn clears(&self, borrow: Borrow) -> bool {
        let first = self.phases[borrow.issued + 1];
        let last = self.last_phases[&borrow.region];
        // It would outlive the local that it borrows.
        if last == FOR_EVER && !self.loans.is_behind_pointer(borrow.place) {
            return false;
        }

        let uses = &self.uses[borrow.place.local];
        let from_first = &uses[uses.partition_point(|&(phase, ..)| phase < first)..];
        let meanwhile = &from_first[..from_first.partition_point(|&(phase, ..)| phase <= last)];

        // A loan that is only reserved forbids less, so it is safe to take it for active.
        let loan = (borrow.place, borrow.kind);
        let is_allowed = |&(_, place, action): &(Phase, Place, Action)| {
            action == Action::Activate(borrow.issued)
                || !conflicts::forbids(self.loans.subject, loan, false, place, action)
        };
        meanwhile.len() <= MOST_USES && meanwhile.iter().all(is_allowed)
    }
}

/// Puts the points in a row, and gives each the position of the first that it can lead to. That
/// makes phases of any row. They tell most if few paths go back, and if panics come last.
fn phases(Subject { body, flow, .. }: &Subject) -> IndexVec<Point, Phase> {
    let mut blocks = body.reverse_postorder();
    blocks.sort_by_key(|&block| body.blocks[block].is_cleanup);
    let points_of = |block: BasicBlock| {
        (0..=body.blocks[block].statements.len()).map(move |index| Location { block, index })
    };
    let reachable = blocks.into_iter().flat_map(points_of).map(|location| flow.point(location));

    let mut phases = index_vec![FOR_EVER; flow.locations.len()];
    let mut work = Vec::new();
    for (position, first) in reachable.chain(flow.locations.indices()).enumerate() {
        work.push(first);
        while let Some(point) = work.pop() {
            if phases[point] == FOR_EVER {
                phases[point] = position;
                work.extend(flow.predecessors(point));
            }
        }
    }
    phases
}
