//! Puts a conflict into words. Each error shows three places: the loan, the action that it
//! forbids, and the later use that keeps it alive.

use base::{Diagnostic, Origin};
use mir::*;
use traits::regions::Category;
use types::{Mutability, Region};

use super::{Conflict, Loan, Loans, Need};
use crate::flow::{Action, Point};

impl Loans<'_> {
    pub(super) fn error(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let error = match conflict.action {
            Action::StorageDead | Action::Access(Access::Drop) => {
                return self.dies_too_soon(loan, conflict);
            }
            _ if loan.kind == BorrowKind::Fake => {
                let message =
                    format!("{} cannot be changed here", self.subject.names.quoted(conflict.place));
                let error = Diagnostic::coded("E0510", self.origin_of(conflict), message);
                return error.here("it has been tested already, and the answer must stay true");
            }
            _ => self.forbidden(loan, conflict),
        };
        let issued = self.subject.flow.origin(loan.issued);
        let how = if loan.kind == BorrowKind::Shared { "borrowed" } else { "borrowed mutably" };
        let when = if issued == self.origin_of(conflict) {
            ", in an earlier round of the loop"
        } else {
            ""
        };
        let error = error.label(
            issued,
            format!("{} is {how} here{when}", self.subject.names.quoted(loan.place)),
        );
        self.with_reason_to_live(error, loan, conflict.point)
    }

    /// A two-phase borrow is blamed where it is written, and not where it is activated.
    pub fn origin_of(&self, conflict: Conflict) -> Origin {
        self.subject.flow.origin(Self::point_of(conflict))
    }

    fn point_of(conflict: Conflict) -> Point {
        if let Action::Activate(reserved) = conflict.action { reserved } else { conflict.point }
    }

    fn forbidden(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let is_shared = loan.kind == BorrowKind::Shared;
        let (code, verb) = match conflict.action {
            Action::Replace | Action::Access(Access::Store | Access::CallResult) => {
                ("E0506", "assigned to")
            }
            Action::Access(Access::Move) => ("E0505", "moved"),
            Action::Access(Access::Copy | Access::Inspect) => ("E0503", "read"),
            Action::Access(
                Access::Borrow(BorrowKind::Shared) | Access::RawBorrow(Mutability::Not),
            ) => (if self.is_unique_capture(loan.issued) { "E0501" } else { "E0502" }, "borrowed"),
            _ => match [loan.issued, Self::point_of(conflict)].map(|it| self.is_unique_capture(it))
            {
                [true, true] => ("E0524", "taken by a second closure"),
                [false, true] => ("E0500", "taken by a closure"),
                [true, false] => ("E0501", "borrowed mutably"),
                [false, false] => (if is_shared { "E0502" } else { "E0499" }, "borrowed mutably"),
            },
        };
        let state = if is_shared { "borrowed" } else { "borrowed mutably" };
        let state = if state == verb { "already borrowed mutably" } else { state };
        let message = format!(
            "{} cannot be {verb} while it is {state}",
            self.subject.names.quoted(conflict.place)
        );
        Diagnostic::coded(code, self.origin_of(conflict), message).here(format!("{verb} here"))
    }

    /// A closure that writes through `r: &mut T` needs `r` to itself, although `r` is not `mut`.
    fn is_unique_capture(&self, point: Point) -> bool {
        let (names, flow) = (&self.subject.names, &self.subject.flow);
        let [.., (place, Action::Access(Access::Borrow(BorrowKind::Mut { .. }))), _] =
            flow.actions[point][..]
        else {
            return false;
        };
        names.is_capture(flow.statement(point))
            && names.source_place(place).variable.is_some_and(|it| !it.is_mutable)
    }

    fn dies_too_soon(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let (names, flow, body) = (&self.subject.names, &self.subject.flow, self.subject.body);
        let (issued, name) = (flow.origin(loan.issued), names.name(loan.place));
        let blame = loan.escapes_to.and_then(|region| loan.reach.blame(region));
        let quoted = names.quoted(loan.place);
        let error = match (blame, name) {
            _ if loan.place.steps().any(|(base, _)| base.ty(&body.locals).pointee().is_some()) => {
                Diagnostic::coded(
                    "E0713",
                    issued,
                    format!("{quoted} is still borrowed when a destructor runs"),
                )
            }
            (Some(cause), _)
                if names.is_capture(flow.statement(loan.issued))
                    && matches!(cause.category, Category::Return | Category::Argument) =>
            {
                return Diagnostic::coded(
                    "E0373",
                    issued,
                    format!("this closure borrows {quoted}, and may outlive it"),
                )
                .label(cause.origin, "the closure leaves the function here")
                .help(format!("write `move` before it, so that it owns {quoted}"));
            }
            (Some(cause), name) if cause.category == Category::Return => {
                let owned = name.map_or("a temporary".to_owned(), |_| quoted);
                let error = Diagnostic::coded(
                    "E0515",
                    cause.origin,
                    format!("this returns a reference to {owned}, which is about to die"),
                );
                let error = if issued == cause.origin {
                    error
                } else {
                    error.label(issued, "borrowed here")
                };
                return error.help("return an owned value instead");
            }
            (_, Some(_)) => Diagnostic::coded(
                "E0597",
                names
                    .use_of_capture(flow.statement(loan.issued), loan.place)
                    .map_or(issued, Origin::from),
                format!("{quoted} dies while it is still borrowed"),
            ),
            (_, None) => {
                let at = body.locals[loan.place.local].origin;
                Diagnostic::coded("E0716", at, "this temporary dies while it is still borrowed")
                    .help("give it a name with `let`, and it will last to the end of the block")
            }
        };
        let error = error.here("borrowed here");
        let is_in_source = !flow.block(conflict.point).is_cleanup
            && flow.actions[conflict.point].contains(&(conflict.place, conflict.action));
        let error = if is_in_source {
            error.label(flow.origin(conflict.point), "it dies here")
        } else {
            error
        };
        self.with_reason_to_live(error, loan, conflict.point)
    }

    fn with_reason_to_live(&self, error: Diagnostic, loan: &Loan, point: Point) -> Diagnostic {
        match self.reason_to_live(loan, point) {
            Some((at, reason)) => error.label(at, format!("here, {reason}")),
            None => error,
        }
    }

    /// The code that keeps a loan alive at this point, and what it does there.
    pub fn reason_to_live(&self, loan: &Loan, point: Point) -> Option<(Origin, String)> {
        if let Some(region) = loan.escapes_to {
            let until = match region {
                Region::Static => "for ever",
                _ => "after this function has returned",
            };
            return Some((
                loan.reach.blame(region)?.origin,
                format!("the borrow is needed {until}"),
            ));
        }
        let holder = self.holder_at(loan, point)?;
        let at = self.subject.flow.origin(self.liveness.next_need(holder, point)?);
        let reason = match (self.subject.names.name(holder.local.into()), holder.need) {
            (Some(name), Need::Use) => format!("`{name}` holds the borrow, and is used"),
            (None, Need::Use) => "the borrow is used".to_owned(),
            (Some(name), Need::Drop) => {
                format!("`{name}` holds the borrow, and its destructor runs")
            }
            (None, Need::Drop) => {
                "a temporary holds the borrow, and its destructor runs".to_owned()
            }
        };
        Some((at, reason))
    }
}
