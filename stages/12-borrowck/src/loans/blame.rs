//! Works out which mistake a conflict is, and which code keeps the loan alive.
//!
//! The checker has one rule: no forbidden action while a loan is alive. A programmer has many
//! mistakes, each with a remedy of its own. A variable that dies while borrowed is one thing if the
//! reference is returned, another if a closure holds it, and a third if it is a temporary.

use base::{Diagnostic, Effect, LoanName, Origin, Suggestion};
use hir::Desugaring;
use mir::*;
use traits::regions::Category;
use types::{Mutability, Region, short_path};

use super::{Conflict, Holder, Loan, Loans, Need};
use crate::check::Subject;
use crate::errors::help;
use crate::errors::loans::{self as errors, Forbidden, Held};
use crate::flow::{Action, Point};
use crate::names::is_call_operator;
use crate::suggestions::in_source;

/// The code that keeps a loan alive.
pub struct Keeper {
    pub at: Origin,
    /// What it does, as a clause.
    pub words: String,
    pub effect: fn(LoanName) -> Effect,
}

impl Conflict {
    /// A two-phase borrow is blamed where it is written, and not where it is activated.
    pub fn written_at(self) -> Point {
        if let Action::Activate(reserved) = self.action { reserved } else { self.point }
    }
}

impl Loans<'_> {
    pub(super) fn error(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let causes = self.causes_of_conflict(loan, conflict);
        causes.into_iter().fold(self.mistake(loan, conflict), Diagnostic::note)
    }

    fn mistake(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        if conflict.action.is_death() {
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
        self.with_reason_to_live(error, loan, conflict.point).fixes(self.avoid(loan, conflict))
    }

    /// The edit that keeps a borrowed value from being moved, if that is the conflict.
    fn avoid(&self, loan: &Loan, conflict: Conflict) -> Option<Suggestion> {
        let Action::Access(Access::Move) = conflict.action else { return None };
        // If the value stayed, it would die while it is still borrowed.
        if loan.escapes_to.is_some() {
            return None;
        }
        let Subject { cx, body, .. } = self.subject;
        let ty = self.subject.ty(conflict.place);
        in_source(cx, body.def, |source| source.avoid_move(self.origin_of(conflict).node, ty))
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
        if self.is_behind_pointer(loan.place) {
            return None;
        }
        let Subject { cx, body, names, flow } = self.subject;
        let way_out = loan.reach.blame(loan.escapes_to?)?;
        let borrowed_at = flow.origin(loan.issued);
        let quoted = names.quoted(loan.place);

        let is_captured = names.is_capture(flow.statement(loan.issued));
        if is_captured && matches!(way_out.category, Category::Return | Category::Argument) {
            let what = in_source(cx, body.def, |source| source.closure_in_words(borrowed_at.node));
            let error =
                errors::closure_outlives_capture(borrowed_at, what, &quoted, way_out.origin);
            let edit = in_source(cx, body.def, |source| source.capture_by_move(borrowed_at.node));
            return Some(error.fix(help::capture_by_move(&quoted, edit)));
        }
        if way_out.category != Category::Return {
            return None;
        }
        let owner = match names.name(loan.place) {
            Some(_) => &quoted,
            None if names.is_unnamed_argument(loan.place.local) => "an argument",
            None => "a temporary",
        };
        Some(errors::returns_reference_to_local(way_out.origin, owner, borrowed_at))
    }

    fn dies_too_soon(&self, loan: &Loan, conflict: Conflict) -> Diagnostic {
        let Subject { names, flow, body, .. } = self.subject;
        let borrowed_at = flow.origin(loan.issued);
        let quoted = names.quoted(loan.place);
        let mut error = if self.is_behind_pointer(loan.place) {
            // What is borrowed does not die with the local. Only a destructor could have met it.
            errors::borrowed_in_destructor(borrowed_at, &quoted)
        } else if names.name(loan.place).is_some() {
            let in_closure = names.use_of_capture(flow.statement(loan.issued), loan.place);
            errors::variable_dies(in_closure.map_or(borrowed_at, Origin::from), &quoted)
        } else {
            let at = body.locals[loan.place.local].origin;
            errors::temporary_dies(
                at,
                in_source(self.subject.cx, body.def, |it| it.name_temporary(at.node)),
            )
        };

        if names.is_capture(flow.statement(loan.issued)) && loan.escapes_to == Some(Region::Static)
        {
            let edit =
                in_source(self.subject.cx, body.def, |it| it.capture_by_move(borrowed_at.node));
            error = error.fix(help::capture_by_move(&quoted, edit));
        }
        if self.is_in_source(conflict) {
            error = errors::with_death(error, flow.origin(conflict.point));
        }
        self.with_reason_to_live(error, loan, conflict.point)
    }

    /// A local may also die by a panic, or with the function, and there is no place to show.
    pub fn is_in_source(&self, conflict: Conflict) -> bool {
        let flow = &self.subject.flow;
        !flow.is_cleanup(conflict.point)
            && flow.actions[conflict.point].contains(&(conflict.place, conflict.action))
    }

    fn with_reason_to_live(&self, error: Diagnostic, loan: &Loan, point: Point) -> Diagnostic {
        match self.keeper(loan, point) {
            Some(keeper) => errors::with_later_use(error, keeper.at, &keeper.words),
            None => error,
        }
    }

    /// What keeps a loan alive at this point.
    pub fn keeper(&self, loan: &Loan, point: Point) -> Option<Keeper> {
        if let Some(region) = loan.escapes_to {
            let until = if region == Region::Static {
                "for ever"
            } else {
                "after this function has returned"
            };
            let at = match self.way_out_on_this_path(loan, point) {
                Some(path) => path.last()?.cause.origin,
                None => loan.reach.blame(region)?.origin,
            };
            let words = format!("the borrow is needed {until}");
            return Some(Keeper { at, words, effect: Effect::LetsOut });
        }

        let holder = self.holder_at(loan, point)?;
        let needed = self.liveness.next_need(holder, point)?;
        let at = self.subject.flow.origin(needed);
        let who = self.holder_in_words(holder);
        Some(match holder.need {
            Need::Use => {
                let words = match who {
                    Some(who) => format!("{who} holds the borrow, and is used"),
                    None => self.use_of_temporary(needed),
                };
                Keeper { at, words, effect: Effect::Uses }
            }
            Need::Drop => {
                let who = who.unwrap_or_else(|| "a temporary".to_owned());
                // An `impl Trait` counts as having a destructor, even if it hides none.
                let words = format!("{who} holds the borrow, and a destructor may use it");
                Keeper { at, words, effect: Effect::Drops }
            }
        })
    }

    /// `None` for a temporary.
    fn holder_in_words(&self, holder: Holder) -> Option<String> {
        let Subject { body, names, .. } = self.subject;
        let declaration = &body.locals[holder.local];
        let is_of_loop = names.desugaring(declaration.origin.node) == Some(Desugaring::ForLoop);
        if is_of_loop && declaration.name.is_some() {
            return Some("the loop's iterator".to_owned());
        }
        Some(format!("`{}`", names.name(holder.local.into())?))
    }

    fn use_of_temporary(&self, point: Point) -> String {
        match self.user_at(point) {
            Some(user) => format!("the borrow is used by {user}"),
            None => "the borrow is used".to_owned(),
        }
    }

    /// The function that the programmer calls at `point`, or the library's macro that it is in.
    pub fn user_at(&self, point: Point) -> Option<String> {
        let Subject { cx, flow, names, .. } = self.subject;
        let node = flow.origin(point).node;
        if let Some(name) = names.library_macro_around(node) {
            return Some(format!("`{name}!`"));
        }
        let call = flow.call(point).filter(|call| !self.is_implicit(call))?;
        if is_call_operator(cx, call.function) {
            return Some("a call of a function value".to_owned());
        }
        Some(format!("`{}`", short_path(cx, call.function)))
    }
}
