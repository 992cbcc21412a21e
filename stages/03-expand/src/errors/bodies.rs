//! The words for an expression or a pattern that cannot stand where it does.

use base::{Diagnostic, Span};

/// `'static: loop {}`
pub fn keyword_as_label(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a keyword cannot be a label")
}

/// `let x = (let y = 1);`
pub fn let_outside_condition(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`let` is a test only in a condition, alone or joined by `&&`")
}

/// `break 'a: loop {}`
pub fn label_after_break(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this label could be the target of the `break`, so it needs parentheses")
}

/// `if let Some(x) = a && x > 1 {}`, in edition 2021.
pub fn let_chain_before_2024(at: Span) -> Diagnostic {
    Diagnostic::error(at, "joining a `let` with `&&` needs edition 2024")
}

/// `let true = a && b else { return };`
pub fn lazy_operator_before_else(op: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("before `else`, a `{op}` needs parentheses around it"))
}

/// `let .. = x;`
pub fn misplaced_rest(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`..` stands for the rest of a tuple or a slice, and this is neither")
}

/// The pattern `&0..=9`.
pub fn range_after_ampersand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "after `&`, a range needs parentheses around it")
}

/// `let (.., x, ..) = t;`
pub fn second_rest(at: Span) -> Diagnostic {
    Diagnostic::error(at, "with a second `..`, nobody could say how much each one takes")
}
