//! The words of this crate's errors.

use base::{DefId, Diagnostic, HirId, Level, Span, Symbol};

/// An error about no place in the source.
fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}

pub(crate) fn unreadable(file: Symbol, cause: &str) -> Diagnostic {
    error(format!("cannot read `{file}`: {cause}"))
}

/// An executable with no `fn main`.
pub(crate) fn no_main(krate: DefId, end_of_file: Span) -> Diagnostic {
    Diagnostic::coded("E0601", end_of_file, format!("the crate `{krate}` has no `main` function"))
        .here("a program starts at `fn main() { .. }`")
}

/// `#![no_std] fn main() {}`
pub(crate) fn main_without_std(main: DefId) -> Diagnostic {
    Diagnostic::error(HirId::of_owner(main), "it is `std` that calls `main`, and there is no `std`")
        .help("add `#![no_main]`, and write C's `main` with `#[unsafe(no_mangle)] extern \"C\"`")
}

/// A program with `#![no_main]` is given to the interpreter.
pub(crate) fn own_start() -> Diagnostic {
    error("unsupported: interpreting a program that says `#![no_main]`")
}

/// A library is given to the interpreter.
pub(crate) fn nothing_to_run() -> Diagnostic {
    error("there is no `main` to run")
}

/// The last word of a compile that has reported `count` errors.
pub(crate) fn stopped(count: usize) -> Diagnostic {
    match count {
        1 => error("stopped because of the error above"),
        _ => error(format!("stopped because of the {count} errors above")),
    }
}

pub(crate) fn stopped_at_a_limit() -> Diagnostic {
    error("stopped at a limit of the compiler")
}

/// A panic inside cutaway, with the queries that were running, the innermost first.
pub(crate) fn crash<'a>(panic: &str, queries: impl Iterator<Item = &'a str>) -> Diagnostic {
    let mut crash = error(format!("internal compiler error: {panic}"));
    for query in queries {
        crash = crash.note(format!("in {query}"));
    }
    crash
}

/// Points an error that has no place of its own at the definition that led to it.
pub(crate) fn while_working_on(error: Diagnostic, def: DefId) -> Diagnostic {
    error.label(HirId::of_owner(def), "while working on this")
}

pub(crate) fn please_report() -> Diagnostic {
    error("cutaway crashed. This is a bug in cutaway, whatever your program does")
        .help("please report it, with the program and this output")
}
