//! The words of every lint in this crate, and of what is said about the setting of levels.
//!
//! Each lint is made as a warning. [`apply_level`](crate::apply_level) may then drop it, or turn it
//! into an error.

pub mod mistakes;
pub mod unsafety;
pub mod unused;

use base::{Diagnostic, Level, Span, Symbol};

/// A lint under `#[deny]`.
pub fn denied(lint: Diagnostic, name: &str) -> Diagnostic {
    let note = format!("this is an error because the lint `{name}` is denied");
    Diagnostic { level: Level::Error, ..lint }.note(note)
}

/// `#![forbid(dead_code)] #[allow(dead_code)] fn f() {}`
pub fn forbidden_further_out(at: Span, name: Symbol) -> Diagnostic {
    let message = format!("`{name}` is forbidden further out, and cannot be let back in");
    Diagnostic::coded("E0453", at, message)
}

/// `#[deny(missing_docs)]`, or the same as a flag, which has no span.
pub fn no_such_lint(at: Option<Span>, name: Symbol) -> Diagnostic {
    lacking(at, format!("cutaway has no lint `{name}`, so denying it checks nothing"))
}

/// `#[deny(future_incompatible)]`
pub fn partial_group(at: Option<Span>, name: Symbol) -> Diagnostic {
    lacking(
        at,
        format!("cutaway has only some of the lints of `{name}`, so denying it checks less"),
    )
}

fn lacking(at: Option<Span>, message: String) -> Diagnostic {
    let warning = match at {
        Some(span) => Diagnostic::warning(span, message),
        None => Diagnostic::new(Level::Warning, message),
    };
    warning.note("docs/diagnostics.md lists the lints that it has")
}
