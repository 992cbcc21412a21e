//! Errors about a place that is touched while it is borrowed.
//!
//! Most are put together from three labels: the action that is forbidden, the loan that forbids it,
//! and the later use that keeps the loan alive.

use base::{Diagnostic, Origin, Suggestion};
use mir::BorrowKind;

/// What is done to a borrowed place.
#[derive(Clone, Copy)]
pub enum Forbidden {
    Assignment,
    Move,
    Read,
    SharedBorrow,
    MutableBorrow,
    /// A closure needs it to itself.
    UniqueCapture,
}

/// How that place is borrowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Held {
    Shared,
    Mutably,
    /// By a closure that needs it to itself.
    Uniquely,
}

/// `let first = &list[0]; list.clear(); *first`
pub fn forbidden(at: Origin, name: &str, action: Forbidden, held: Held) -> Diagnostic {
    let (code, verb) = match (action, held) {
        (Forbidden::Assignment, _) => ("E0506", "assigned to"),
        (Forbidden::Move, _) => ("E0505", "moved"),
        (Forbidden::Read, _) => ("E0503", "read"),
        (Forbidden::SharedBorrow, Held::Uniquely) => ("E0501", "borrowed"),
        (Forbidden::SharedBorrow, Held::Shared | Held::Mutably) => ("E0502", "borrowed"),
        (Forbidden::MutableBorrow, Held::Shared) => ("E0502", "borrowed mutably"),
        (Forbidden::MutableBorrow, Held::Mutably) => ("E0499", "borrowed mutably"),
        (Forbidden::MutableBorrow, Held::Uniquely) => ("E0501", "borrowed mutably"),
        (Forbidden::UniqueCapture, Held::Uniquely) => ("E0524", "taken by a second closure"),
        (Forbidden::UniqueCapture, Held::Shared | Held::Mutably) => ("E0500", "taken by a closure"),
    };
    let state = if held == Held::Shared {
        "borrowed"
    } else if matches!(action, Forbidden::MutableBorrow) {
        "already borrowed mutably"
    } else {
        "borrowed mutably"
    };
    Diagnostic::coded(code, at, format!("{name} cannot be {verb} while it is {state}"))
        .here(format!("{verb} here"))
}

/// `match x { Some(_) if { x = None; false } => .. }`
pub fn changed_after_test(at: Origin, name: &str) -> Diagnostic {
    Diagnostic::coded("E0510", at, format!("{name} cannot be changed here"))
        .here("it has been tested already, and the answer must stay true")
}

/// A `&mut` field is borrowed for longer than the struct lasts, and the struct has a destructor.
pub fn borrowed_in_destructor(at: Origin, name: &str) -> Diagnostic {
    Diagnostic::coded("E0713", at, format!("{name} is still borrowed when a destructor runs"))
        .here("borrowed here")
}

/// `fn later(n: u8) -> impl Fn() -> u8 { || n }`
pub fn closure_outlives_capture(at: Origin, what: &str, name: &str, leaves: Origin) -> Diagnostic {
    Diagnostic::coded("E0373", at, format!("this {what} borrows {name}, and may outlive it"))
        .label(leaves, format!("the {what} leaves the function here"))
}

/// `fn make() -> &'static u8 { let n = 1; &n }`. A temporary has no name.
pub fn returns_reference_to_local(at: Origin, owner: &str, borrowed: Origin) -> Diagnostic {
    let message = format!("this returns a reference to {owner}, which is about to die");
    let mut error = Diagnostic::coded("E0515", at, message);
    if borrowed != at {
        error = error.label(borrowed, "borrowed here");
    }
    error.help("return an owned value instead")
}

/// `let r; { let n = 1; r = &n; } *r`
pub fn variable_dies(at: Origin, name: &str) -> Diagnostic {
    Diagnostic::coded("E0597", at, format!("{name} dies while it is still borrowed"))
        .here("borrowed here")
}

/// `let text = String::new().as_str(); text.len()`
pub fn temporary_dies(at: Origin, fix: Option<Suggestion>) -> Diagnostic {
    Diagnostic::coded("E0716", at, "this temporary dies while it is still borrowed")
        .here("borrowed here")
        .fix_or_help(fix, super::help::NAME_TEMPORARY)
}

/// Adds the label on the borrow. If that is also what conflicts, it was made in an earlier round.
pub fn with_loan(
    error: Diagnostic,
    at: Origin,
    name: &str,
    kind: BorrowKind,
    conflict: Origin,
) -> Diagnostic {
    let how = if kind == BorrowKind::Shared { "borrowed" } else { "borrowed mutably" };
    let when = if at == conflict { ", in an earlier round of the loop" } else { "" };
    error.label(at, format!("{name} is {how} here{when}"))
}

pub fn with_death(error: Diagnostic, at: Origin) -> Diagnostic {
    error.label(at, "it dies here")
}

pub fn with_later_use(error: Diagnostic, at: Origin, what_happens: &str) -> Diagnostic {
    error.label(at, format!("here, {what_happens}"))
}
