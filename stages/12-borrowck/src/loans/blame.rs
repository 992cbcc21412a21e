//! Works out which mistake a conflict is, and which code keeps the loan alive.
//!
//! The checker has one rule: no forbidden action while a loan is alive. A programmer has many
//! mistakes, each with a remedy of its own. A variable that dies while borrowed is one thing if the
//! reference is returned, another if a closure holds it, and a third if it is a temporary.

use base::{Diagnostic, Origin};
use mir::*;
use traits::regions::Category;
use types::{Mutability, Region};

use super::{Conflict, Hop, Loan, Loans, Need, PassedTo};
use crate::check::Subject;
use crate::errors::help;
use crate::errors::loans::{self as errors, Forbidden, Held};
use crate::flow::{Action, Point};
use crate::suggestions::in_source;

impl Conflict {
    /// A two-phase borrow is blamed where it is written, and not where it is activated.
    fn written_at(self) -> Point {
        if let Action::Activate(reserved) = self.action { reserved } else { self.point }
    }
}

impl Loans<'_> {
    pub(super) fn error(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        if let Action::StorageDead | Action::Access(Access::Drop) = conflict.action {
            return self
                .leaves_function(loan)
                .unwrap_or_else(|| self.dies_too_soon(loan, conflict));
        }
        let Subject { names, flow, .. } = self.subject;
        let at = self.origin_of(conflict);
        let touched = names.quoted(conflict.place);
        // The builder borrows what a `match` or an index has tested, to keep it from changing.
        if loan.kind == BorrowKind::Fake {
            return errors::changed_after_test(at, &touched);
        }

        let error =
            errors::forbidden(at, &touched, self.what_is_done(conflict), self.how_held(loan));
        let borrowed = names.quoted(loan.place);
        let error = errors::with_loan(error, flow.origin(loan.issued), &borrowed, loan.kind, at);
        let error = self.with_reason_to_live(error, loan, conflict.point);
        match self.root_cause(loan, conflict.point) {
            Some(cause) => error.note(cause),
            None => error,
        }
    }

    /// What is to blame for a conflict, if it is not the code that the error points at.
    pub fn root_cause(&self, loan: &Loan, point: Point) -> Option<String> {
        if self.is_returned_on_another_path(loan, point) {
            return Some(errors::returned_on_another_path());
        }
        let cx = self.subject.cx;
        self.route_at(loan, point).into_iter().find_map(|hop| {
            let Hop::Call(function, PassedTo::Itself(parameter)) = hop else { return None };
            Some(errors::borrowed_for_its_own_lifetime(cx, function, parameter))
        })
    }

    pub fn origin_of(&self, conflict: Conflict) -> Origin {
        self.subject.flow.origin(conflict.written_at())
    }

    fn what_is_done(&self, conflict: Conflict) -> Forbidden {
        use Access::*;
        match conflict.action {
            Action::Replace | Action::Access(Store | CallResult) => Forbidden::Assignment,
            Action::Access(Move) => Forbidden::Move,
            Action::Access(Copy | Inspect) => Forbidden::Read,
            Action::Access(Borrow(BorrowKind::Shared) | RawBorrow(Mutability::Not)) => {
                Forbidden::SharedBorrow
            }
            Action::Activate(_) | Action::Access(Borrow(_) | RawBorrow(_)) => {
                let is_unique = self.is_unique_capture(conflict.written_at());
                if is_unique { Forbidden::UniqueCapture } else { Forbidden::MutableBorrow }
            }
            Action::StorageLive | Action::StorageDead | Action::Access(Mention | Drop) => {
                base::bug!("this action should be harmless, or the end of a life")
            }
        }
    }

    fn how_held(&self, loan: &Loan) -> Held {
        if loan.kind == BorrowKind::Shared {
            Held::Shared
        } else if self.is_unique_capture(loan.issued) {
            Held::Uniquely
        } else {
            Held::Mutably
        }
    }

    /// A closure that writes through `r: &mut T` needs `r` to itself, although `r` is not `mut`.
    fn is_unique_capture(&self, point: Point) -> bool {
        let Subject { names, flow, .. } = self.subject;
        let Some((_, &Rvalue::Ref(BorrowKind::Mut { .. }, place))) = flow.assignment(point) else {
            return false;
        };
        names.is_capture(flow.statement(point))
            && names.source_place(place).variable.is_some_and(|variable| !variable.is_mutable)
    }

    /// The error for a loan of a local that is returned, or that a closure takes away with it.
    fn leaves_function(&self, loan: &Loan) -> Option<Diagnostic> {
        if self.is_behind_pointer(loan) {
            return None;
        }
        let Subject { cx, body, names, flow } = self.subject;
        let way_out = loan.reach.blame(loan.escapes_to?)?;
        let borrowed_at = flow.origin(loan.issued);
        let quoted = names.quoted(loan.place);

        let is_captured = names.is_capture(flow.statement(loan.issued));
        if is_captured && matches!(way_out.category, Category::Return | Category::Argument) {
            let error = errors::closure_outlives_capture(borrowed_at, &quoted, way_out.origin);
            let edit = in_source(cx, body.def, |source| source.capture_by_move(borrowed_at.node));
            return Some(error.fix(help::capture_by_move(&quoted, edit)));
        }
        if way_out.category != Category::Return {
            return None;
        }
        let name = names.name(loan.place).is_some().then_some(quoted.as_str());
        Some(errors::returns_reference_to_local(way_out.origin, name, borrowed_at))
    }

    fn dies_too_soon(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let Subject { names, flow, body, .. } = self.subject;
        let borrowed_at = flow.origin(loan.issued);
        let quoted = names.quoted(loan.place);
        let mut error = if self.is_behind_pointer(loan) {
            // What is borrowed does not die with the local. Only a destructor could have met it.
            errors::borrowed_in_destructor(borrowed_at, &quoted)
        } else if names.name(loan.place).is_some() {
            let in_closure = names.use_of_capture(flow.statement(loan.issued), loan.place);
            errors::variable_dies(in_closure.map_or(borrowed_at, Origin::from), &quoted)
        } else {
            errors::temporary_dies(body.locals[loan.place.local].origin)
        };

        // A local may also die by a panic, or with the function, and there is no place to show.
        let is_in_source = !flow.is_cleanup(conflict.point)
            && flow.actions[conflict.point].contains(&(conflict.place, conflict.action));
        if is_in_source {
            error = errors::with_death(error, flow.origin(conflict.point));
        }
        self.with_reason_to_live(error, loan, conflict.point)
    }

    fn with_reason_to_live(&self, error: Diagnostic, loan: &Loan, point: Point) -> Diagnostic {
        match self.reason_to_live(loan, point) {
            Some((at, reason)) => errors::with_later_use(error, at, &reason),
            None => error,
        }
    }

    /// The code that keeps a loan alive at this point, and what it does there.
    pub fn reason_to_live(&self, loan: &Loan, point: Point) -> Option<(Origin, String)> {
        if let Some(region) = loan.escapes_to {
            let until = if region == Region::Static {
                "for ever"
            } else {
                "after this function has returned"
            };
            let way_out = loan.reach.blame(region)?;
            return Some((way_out.origin, format!("the borrow is needed {until}")));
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
