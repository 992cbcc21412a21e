//! Knows the one kind of conflict that is a limit of the checker, and no fault of the program.
//!
//! ```text
//! if let Some(value) = map.get(&key) {       the loan must outlive the function,
//!     return value;                          because of this line
//! }
//! map.insert(key, 0);                        so it is alive here too, where nothing holds it
//! ```
//!
//! A constraint holds on every path or on none. Here it is needed on one only.

use base::{Few, HashSet};
use mir::RETURN_PLACE;
use traits::regions::{Category, Constraint};

use super::{Loan, Loans};
use crate::flow::{Point, search};

impl Loans<'_> {
    /// Whether all that keeps the loan alive at `point` is a `return` on some other path.
    pub fn is_returned_on_another_path(&self, loan: &Loan, point: Point) -> bool {
        let ways_out = self.regions.constraints.ways_out(&loan.reach);
        let is_held_here = self.holder_at(loan, point).is_some();
        ways_out.iter().all(is_return)
            && !is_held_here
            && self.is_behind_pointer(loan.place)
            && self.are_on_another_path(loan, &ways_out, point)
    }

    /// If the loan is returned on another path, and also stored outside, the path to that store. The
    /// conflict would be there without the `return`.
    pub(super) fn way_out_on_this_path(
        &self,
        loan: &Loan,
        point: Point,
    ) -> Option<Vec<Constraint>> {
        loan.escapes_to?;
        let ways_out = self.regions.constraints.ways_out(&loan.reach).into_iter();
        let (returns, stores): (Vec<Constraint>, Vec<Constraint>) = ways_out.partition(is_return);
        let &store = stores.first()?;
        if !self.are_on_another_path(loan, &returns, point) {
            return None;
        }
        let mut path = loan.reach.path_to(store.longer);
        path.push(store);
        Some(path)
    }

    /// Whether no run of the function has both one of these returns and `point`.
    fn are_on_another_path(&self, loan: &Loan, ways_out: &[Constraint], point: Point) -> bool {
        let flow = &self.subject.flow;
        let mut returns = Few::new();
        for (at, place, _) in flow.all_actions() {
            let node = flow.origin(at).node;
            let is_a_way_out = ways_out.iter().any(|way| way.cause.origin.node == node);
            if place.local == RETURN_PLACE && is_a_way_out {
                returns.push(at);
            }
        }

        let after_conflict = self.points_after(loan, Few::from_iter([point]));
        !returns.is_empty()
            && !returns.iter().any(|at| after_conflict.contains(at))
            && !self.points_after(loan, returns).contains(&point)
    }

    /// The points that control can reach from `start`, until the borrow is made afresh.
    fn points_after(&self, loan: &Loan, start: Few<Point>) -> HashSet<Point> {
        let mut reached = HashSet::default();
        search(start, |point| {
            reached.insert(point);
            if point == loan.issued { Few::new() } else { self.subject.flow.successors(point) }
        });
        reached
    }
}

fn is_return(way_out: &Constraint) -> bool {
    way_out.cause.category == Category::Return
}
