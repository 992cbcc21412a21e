//! Follows each loan through the body, and checks what is done to its place on the way.
//!
//! ```text
//! r = &x             the loan is issued, and flows into `r`
//! s = r              and from there into `s`
//! m = &mut x         `s` will be read later, so the loan is alive: an error
//! read(s)
//! x = 3              nothing that holds the loan will be read again: fine
//! ```
//!
//! A loan's *holders* are the locals whose types have a lifetime that it must outlive. It is alive
//! from where it is issued for as long as some holder is live. If it must outlive a free region, it
//! *escapes*, and is alive for ever. Scopes play no part, which is why this is called *non-lexical*.
//!
//! A loan also *ends* where its place is overwritten. After `r = &mut *p; p = q`, the place `*p` is
//! other memory, and `*p = 1` is fine even while `r` is live.

mod blame;
mod conflicts;
mod drop_check;
mod liveness;
mod other_path;
mod route;
mod screening;

use base::{Diagnostic, HashSet};
use mir::*;
use traits::regions::Reach;
use types::{Mutability, Region, TyKind};

use crate::check::Subject;
use crate::flow::{Action, Point};
use crate::moves::Initialization;
use crate::regions::BodyRegions;
use liveness::Liveness;
pub use liveness::{Holder, Need};
pub use route::{Hop, PassedTo, Passing, object_in};
use screening::Screening;

pub struct Loans<'a> {
    pub subject: &'a Subject<'a>,
    pub regions: &'a BodyRegions<'a>,
    pub liveness: Liveness<'a>,
}

/// A statement that makes a reference with the lifetime `region`, and so issues a loan.
#[derive(Clone, Copy)]
struct Borrow {
    issued: Point,
    place: Place,
    kind: BorrowKind,
    region: Region,
}

pub struct Loan {
    pub issued: Point,
    pub place: Place,
    pub kind: BorrowKind,
    /// The regions that it must outlive.
    pub reach: Reach,
    /// The nearest first.
    pub holders: Vec<Holder>,
    /// A free region that it must outlive.
    pub escapes_to: Option<Region>,
}

/// Something that is done at a point, and that a loan forbids.
#[derive(Clone, Copy, PartialEq)]
pub struct Conflict {
    pub point: Point,
    pub place: Place,
    pub action: Action,
}

#[derive(Default)]
pub struct Life {
    pub points: Vec<Point>,
    pub conflicts: Vec<Conflict>,
}

impl<'a> Loans<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        regions: &'a BodyRegions<'a>,
        initialization: &'a Initialization,
    ) -> Loans<'a> {
        Loans { subject, regions, liveness: Liveness::new(subject, regions, initialization) }
    }

    pub fn check(&self, errors: &mut Vec<Diagnostic>) {
        let borrows: Vec<Borrow> = self.borrows().collect();
        if borrows.is_empty() {
            return;
        }
        let screening = Screening::new(self, &borrows);

        let mut reported = HashSet::default();
        for borrow in borrows.into_iter().filter(|&borrow| !screening.clears(borrow)) {
            let loan = self.loan(borrow);
            for conflict in self.life(&loan).conflicts {
                let error = self.error(&loan, conflict);
                // One mistake can meet several loans of a variable, or one loan on several paths.
                if reported.insert((error.labels[0].anchor, loan.place.local)) {
                    errors.push(error);
                }
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Loan> {
        self.borrows().map(|borrow| self.loan(borrow))
    }

    /// The borrows that need watching.
    fn borrows(&self) -> impl Iterator<Item = Borrow> {
        let all = self.regions.borrows.iter().map(|&(issued, region)| {
            let Some((_, &Rvalue::Ref(kind, place))) = self.subject.flow.assignment(issued) else {
                base::bug!("a borrow should be a statement")
            };
            Borrow { issued, place, kind, region }
        });
        all.filter(|borrow| !self.is_behind_copyable_pointer(borrow.place))
    }

    fn loan(&self, Borrow { issued, place, kind, region }: Borrow) -> Loan {
        let reach = self.regions.constraints.shorter_than(region);
        let escapes_to = self.regions.constraints.free_in(&reach).first().copied();
        let holders = reach.regions().flat_map(|region| self.liveness.holders_of(region)).collect();
        Loan { issued, place, kind, reach, holders, escapes_to }
    }

    /// Nothing that is done to `r: &T` can harm `&*r`, so that loan needs no watching.
    fn is_behind_copyable_pointer(&self, place: Place) -> bool {
        place.steps().any(|(base, _)| {
            let ty = self.subject.ty(base);
            matches!(ty.kind(), TyKind::Ref(_, Mutability::Not, _) | TyKind::RawPtr(..))
        })
    }

    /// Walks forward from a borrow, along every path, for as long as its loan is alive.
    pub fn life(&self, loan: &Loan) -> Life {
        let mut life = Life::default();
        // Each point comes with whether the loan is still only reserved when it gets there.
        let mut waiting: Vec<(Point, bool)> = Vec::new();
        let mut seen = HashSet::default();
        // `cursor = &mut *cursor` ends its own loan.
        if !self.is_ended_by(loan, loan.issued) {
            waiting.push((loan.issued + 1, loan.kind == BorrowKind::Mut { two_phase: true }));
        }

        while let Some((point, mut is_reserved)) = waiting.pop() {
            if !seen.insert((point, is_reserved)) || !self.is_alive(loan, point) {
                continue;
            }
            life.points.push(point);
            self.check_actions(loan, point, &mut is_reserved, &mut life.conflicts);
            if !self.is_ended_by(loan, point) {
                let successors = self.subject.flow.successors(point);
                waiting.extend(successors.into_iter().map(|next| (next, is_reserved)));
            }
        }

        life.conflicts.extend(self.outlasts_function(loan));
        life.conflicts.sort_by_key(|conflict| conflict.point);
        life
    }

    /// Finds what is done to the borrowed local at `point`, and must not be.
    fn check_actions(
        &self,
        loan: &Loan,
        point: Point,
        is_reserved: &mut bool,
        conflicts: &mut Vec<Conflict>,
    ) {
        for &(place, action) in &self.subject.flow.actions[point] {
            if place.local != loan.place.local {
                continue;
            }
            if action == Action::Activate(loan.issued) {
                *is_reserved = false;
            } else if conflicts::forbids(
                self.subject,
                (loan.place, loan.kind),
                *is_reserved,
                place,
                action,
            ) {
                conflicts.push(Conflict { point, place, action });
            }
        }
    }

    fn is_alive(&self, loan: &Loan, point: Point) -> bool {
        loan.escapes_to.is_some() || self.holder_at(loan, point).is_some()
    }

    /// A local that keeps the loan alive at this point.
    pub fn holder_at(&self, loan: &Loan, point: Point) -> Option<Holder> {
        loan.holders.iter().copied().find(|&holder| self.liveness.is_live(holder, point))
    }

    /// After `cursor = other`, a loan of `*cursor` is of memory that `cursor` no longer names. After
    /// `x = 2`, a loan of `x` has met its conflict, and one error is enough.
    pub fn is_ended_by(&self, loan: &Loan, point: Point) -> bool {
        self.subject.flow.actions[point].iter().any(|&(place, action)| {
            action.overwrites()
                && place.local == loan.place.local
                && loan.place.projection.starts_with(&place.projection)
        })
    }

    /// A function's locals die when it ends, even if by a panic, or with no `StorageDead` to say so.
    /// In a constant, a local with no `StorageDead` lives on as a part of the value.
    fn outlasts_function(&self, loan: &Loan) -> Option<Conflict> {
        if loan.escapes_to.is_none()
            || self.is_behind_pointer(loan.place)
            || !self.subject.is_function()
        {
            return None;
        }
        let point = self.subject.flow.locations.last_idx();
        Some(Conflict { point, place: loan.place.local.into(), action: Action::StorageDead })
    }

    /// Whether what is borrowed belongs to someone else, and not to the local that leads to it.
    pub fn is_behind_pointer(&self, borrowed: Place) -> bool {
        borrowed.steps().any(|(base, _)| self.subject.ty(base).pointee().is_some())
    }
}
