//! The words for a bad call of a built-in macro. `name` is always that of the macro.

use base::{Diagnostic, Span, Symbol};

fn complaint(name: Symbol, complaint: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`{name}!` {complaint}"))
}

/// `compile_error!("no")` or `env!("UNSET", "set it")`: the words are the program's own.
pub fn as_written(message: Symbol, at: Span) -> Diagnostic {
    Diagnostic::error(at, message.as_str())
}

/// The library marks a macro `#[builtin_macro]`, and no code here expands it.
pub fn unknown_macro(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::unsupported(at, format!("the macro `{name}!`"))
}

/// `concat!("a" "b")`
pub fn missing_comma(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected `,` before this")
}

/// `println!(text)`
pub fn no_string_literal(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected a string literal")
        .note("a macro runs before the program does, so it cannot use a value")
}

/// `concat!(b"a")`
pub fn cannot_concat(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`concat!` joins only text, numbers and booleans")
}

/// `line!("a")`
pub fn wrong_count(name: Symbol, count: usize, at: Span) -> Diagnostic {
    complaint(name, &format!("cannot take {count} arguments"), at)
}

/// `line!()` in a file that can no longer be read.
pub fn no_source(name: Symbol, cause: &str, at: Span) -> Diagnostic {
    complaint(name, cause, at)
}

/// `env!("UNSET")`
pub fn no_variable(name: Symbol, variable: Symbol, at: Span) -> Diagnostic {
    complaint(name, &format!("finds no variable `{variable}`"), at)
}

/// `include_str!("missing.txt")`
pub fn unreadable(name: Symbol, file: Symbol, cause: &str, at: Span) -> Diagnostic {
    complaint(name, &format!("cannot read {file}: {cause}"), at)
}

/// `format_args!()`
pub fn no_format_string(name: Symbol, at: Span) -> Diagnostic {
    complaint(name, "needs a format string", at)
}

/// `cfg_select! { unix }`
pub fn missing_arrow(name: Symbol, at: Span) -> Diagnostic {
    complaint(name, "needs `=>` after each condition", at)
}

/// `cfg_select! { unix, => 1 }`
pub fn two_conditions(name: Symbol, at: Span) -> Diagnostic {
    complaint(name, "takes one condition for each arm", at)
}

/// `cfg_select! { unix => 1 _ => 2 }`
pub fn missing_comma_after_arm(name: Symbol, at: Span) -> Diagnostic {
    complaint(name, "needs `,` between arms", at)
}

/// `cfg_select! { any() => 1 }`
pub fn no_arm_holds(name: Symbol, at: Span) -> Diagnostic {
    complaint(name, "has no arm whose condition holds", at)
}
