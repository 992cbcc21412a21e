//! The words of every error that the borrow checker gives.
//!
//! A `name` here is a place as [`Names::quoted`](crate::names::Names::quoted) gives it: in
//! backticks, or else words that can stand for it in a sentence.

pub mod help;
pub mod loans;
pub mod moves;
pub mod mutability;
pub mod regions;

use base::{Diagnostic, Origin, with_article};
use types::Ty;

/// `const fn forget<T>(value: T) {}`
pub fn dropped_at_compile_time(ty: Ty, declared: Origin, dropped: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0493",
        declared,
        format!("{} cannot be dropped at compile time", with_article(ty)),
    )
    .label(dropped, "it is dropped here")
}

/// `&packed.count`
pub fn misaligned_reference(at: Origin) -> Diagnostic {
    let message = "a field of a `packed` type may be misaligned, and cannot be borrowed";
    Diagnostic::coded("E0793", at, message).help("copy it into a variable first")
}
