//! Errors about a place that is empty, or that cannot be left empty.

use base::{Diagnostic, Origin, Suggestion, with_article};
use mir::Access;
use types::Ty;

/// A move that can come before a use.
pub struct EarlierMove {
    pub at: Origin,
    pub name: String,
    /// It is written after the use, so it can only come first by going round a loop.
    pub is_in_earlier_round: bool,
}

/// Why a place must keep its value.
pub enum Immovable {
    /// It is a capture of a closure that is called by reference.
    Captured,
    /// It is behind a pointer of this type.
    Behind(Ty),
    /// It is a field of this type, which has a destructor.
    FieldOf(Ty),
    /// It is an element of this slice or array.
    ElementOf(Ty),
}

fn verb(access: Access) -> &'static str {
    if access.is_borrow() {
        "borrowed"
    } else if access.is_write() {
        "assigned to"
    } else {
        "used"
    }
}

/// `let x: u8; x + 1`
pub fn never_assigned(at: Origin, name: &str, access: Access, declared: Origin) -> Diagnostic {
    Diagnostic::coded("E0381", at, format!("{name} is {} before it has a value", verb(access)))
        .label(declared, "declared here, with none")
        .note("every path to a use must assign the whole variable")
}

/// `drop(text); text.len()`. What was moved has the type `ty`, and may be only a part of the place.
pub fn used_after_move(
    at: Origin,
    name: &str,
    access: Access,
    moves: &[EarlierMove],
    ty: Ty,
    is_partial: bool,
) -> Diagnostic {
    let verb = verb(access);
    let what = if is_partial { "part of it" } else { "it" };
    let mut error =
        Diagnostic::coded("E0382", at, format!("{name} is {verb} after {what} was moved"))
            .here(format!("{verb} here"));
    for moved in moves {
        let when = if moved.is_in_earlier_round { ", in an earlier round of the loop" } else { "" };
        error = error.label(moved.at, format!("{} is moved here{when}", moved.name));
    }
    error.note(format!("`{ty}` is not `Copy`, so using it by value moves it"))
}

/// `fn take(text: &String) -> String { *text }`
pub fn cannot_move(at: Origin, name: &str, ty: Ty, why: Immovable) -> Diagnostic {
    let (code, why) = match why {
        Immovable::Captured => {
            ("E0507", "the closure may be called again, and will need it".to_owned())
        }
        Immovable::Behind(pointer) => (
            "E0507",
            format!("it is behind {}, and its owner still needs it", with_article(pointer)),
        ),
        Immovable::FieldOf(whole) => {
            ("E0509", format!("the destructor of `{whole}` will need all of its fields"))
        }
        Immovable::ElementOf(whole) => {
            ("E0508", format!("that would leave a hole in the `{whole}`"))
        }
    };
    Diagnostic::coded(code, at, format!("{name} cannot be moved"))
        .here(why)
        .note(format!("`{ty}` is not `Copy`"))
}

/// Adds the edit that avoids a move, or with none, the usual ways.
pub fn with_remedy(error: Diagnostic, fix: Option<Suggestion>) -> Diagnostic {
    error.fix_or_help(fix, "borrow it with `&` where it is moved, or clone it there")
}
