//! Traces an error about a lifetime to its cause, which is seldom in the line that is refused.
//!
//! ```text
//! struct Config { name: &'static str }       the cause: this field asks for `'static`
//! let config = Config { name: &text };       the error: `text` dies while it is still borrowed
//! ```
//!
//! An error is a path of constraints, so there are three places to look. At its start, what is
//! borrowed may be short-lived for a reason that is easy to miss (`short_lives`). On the way, a
//! signature may tie a result to an argument (`signatures`). At its end, a declaration may ask for
//! a free region (`demands`), perhaps from inside a closure or a future (`nested`).
//!
//! Each cause is a sentence. It is a note on the error, and a reason in the listing.

mod demands;
mod nested;
mod short_lives;
mod signatures;

use mir::{BodyKind, Local};
use traits::regions::{Category, Unmet};
use types::*;

use self::signatures::bound_on_closure;
use crate::loans::{Conflict, Hop, Loan, Loans, PassedTo};

impl Loans<'_> {
    pub fn causes_of_conflict(&self, loan: &Loan, conflict: Conflict) -> Vec<String> {
        if self.is_returned_on_another_path(loan, conflict.point) {
            return vec![known_limit()];
        }
        let path = self.path_at(loan, conflict.point);
        let route = self.route(&path);

        let mut causes = Vec::from_iter(self.short_life(loan, conflict));
        for hop in &route {
            let Hop::Call(passing) = *hop else { continue };
            if let PassedTo::Itself(parameter) = passing.to {
                // Whatever else is on the way, the loan could not have ended.
                return vec![self.borrowed_for_its_own_lifetime(passing, parameter)];
            }
            causes.extend(self.tie_to_result(passing, conflict));
        }
        causes.extend(self.borrow_of_the_whole(loan, conflict));
        // That a result with no lifetime written borrows from a parameter is no news here.
        if loan.escapes_to.is_some_and(Region::has_name) {
            causes.extend(self.demand(&path, &route));
        }
        causes.dedup();
        causes
    }

    pub fn causes_of_unmet(&self, unmet: &Unmet) -> Vec<String> {
        let GenericArg::Lifetime(longer) = unmet.longer else {
            let demand = self.demand(&unmet.onward, &self.route(&unmet.onward));
            return Vec::from_iter(demand.or_else(|| self.bound_of_call(unmet)));
        };
        if self.regions.constraints.free.per_call.contains(&longer) {
            return Vec::from_iter(self.lent_for_one_call(longer, unmet));
        }

        let mut causes = Vec::from_iter(self.reached_through_parameter(longer, unmet.shorter));
        let demand = self.demand(&unmet.path, &self.route(&unmet.path));
        causes.extend(demand.or_else(|| self.demand_in_nested_body(unmet)));
        causes
    }

    fn demand_in_nested_body(&self, unmet: &Unmet) -> Option<String> {
        if unmet.shorter != Region::Static {
            return None;
        }
        nested::demand_for_static(self.subject.cx, self.subject.body, unmet.cause.origin)
    }

    /// `fn next(&mut self) -> &'a mut u8 { &mut self.data[0] }`
    fn reached_through_parameter(&self, longer: Region, shorter: Region) -> Option<String> {
        self.subject.body.args().find_map(|parameter| {
            let TyKind::Ref(region, _, pointee) = self.regions.locals[parameter].kind() else {
                return None;
            };
            if region != longer || !shorter.has_name() || !pointee.free_regions().contains(&shorter)
            {
                return None;
            }
            let name = self.subject.names.name(parameter.into())?;
            Some(format!(
                "this is borrowed through `{name}`, and so lasts only as long as `{name}` is lent, \
                 and not for the `{shorter}` of `{pointee}`. A `&{shorter}` reference in there can \
                 be copied out, but a `&{shorter} mut` can only be borrowed again, or taken"
            ))
        })
    }

    /// A closure lets out a reference that it was given for one call.
    fn lent_for_one_call(&self, longer: Region, unmet: &Unmet) -> Option<String> {
        let is_kept_outside = !self.regions.constraints.free.per_call.contains(&unmet.shorter);
        if self.subject.body.kind != BodyKind::Closure || !is_kept_outside {
            return None;
        }
        let receiver = self.regions.locals[Local::new(1)];
        let is_of_capture = matches!(receiver.kind(), TyKind::Ref(region, ..) if region == longer);
        let cause = if is_of_capture {
            "this closure may be called again, so each call only borrows what it has captured, and \
             cannot let that borrow out"
        } else if unmet.cause.category == Category::Return {
            return Some(self.result_is_not_tied());
        } else {
            "a reference that this closure is given is promised only until that call ends, and what \
             it is stored in lives on outside the closure"
        };
        Some(cause.to_owned())
    }

    /// `people.sort_by_key(|person| &person.name)`
    fn result_is_not_tied(&self) -> String {
        let rule = "each call of this closure may be given a reference of another lifetime, but its \
                    result has one type for all calls, and so cannot borrow from that";
        match bound_on_closure(self.subject.cx, self.subject.body.def) {
            Some((function, bound)) => format!(
                "`{function}` has the bound `{bound}`, which does not tie the result to the \
                 argument. So {rule}"
            ),
            None => {
                format!("{rule}. Only a bound such as `Fn(&str) -> &str` ties the two together")
            }
        }
    }
}

/// `if let Some(value) = map.get(&key) { return value; } map.insert(key, 0);`
fn known_limit() -> String {
    "the borrow is returned only on another path, and nothing holds it on this one. But the checker \
     keeps a borrow that may be returned alive on every path. That is a known limit, which rustc \
     shares: test first, and borrow only in the branch that returns"
        .to_owned()
}
