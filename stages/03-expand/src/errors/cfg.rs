//! The words for a malformed `cfg` or `cfg_attr`.

use base::{Diagnostic, Span, Symbol};
use syntax::ast::Ident;

/// `#[cfg_attr(unix)]`
pub fn malformed_cfg_attr(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`cfg_attr` takes a condition, then attributes")
}

/// `#[cfg]` or `#[cfg(all(1))]`
pub fn no_list(name: Symbol, at: Span) -> Diagnostic {
    let message = format!("`{name}` takes conditions such as `unix` or `feature = \"x\"`");
    Diagnostic::coded("E0539", at, message)
}

/// `#[cfg(not(unix, windows))]`
pub fn not_one_condition(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0805", at, format!("`{name}` takes one condition"))
}

/// `#[cfg(a::b)]`
pub fn path_as_condition(at: Span) -> Diagnostic {
    Diagnostic::coded("E0539", at, "a condition is named by one word")
}

/// `#[cfg(fn)]`
pub fn keyword_as_condition(word: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("as a condition, this keyword is written `r#{word}`"))
}

/// `#[cfg(feature = 1)]`
pub fn value_is_no_string(at: Span) -> Diagnostic {
    Diagnostic::coded("E0539", at, "the value must be a string")
}

/// `#[cfg(either(unix, windows))]`
pub fn unknown_operator(name: Ident, at: Span) -> Diagnostic {
    let message = format!("conditions combine with `all`, `any` and `not`, not `{name}`");
    Diagnostic::coded("E0537", at, message)
}
