//! Mends a format string that is written as in another language.
//!
//! ```text
//! println!("{p.x}")           =>      println!("{}", p.x)
//! println!("{?}", list)       =>      println!("{:?}", list)
//! println!("%d", n)           =>      println!("{}", n)
//! println!("total:", n)       =>      println!("total: {}", n)
//! ```

use base::{Edit, Span, Suggestion};
use syntax::ast::{BinaryOp, Expr, ExprKind, Literal};

use super::Problem;
use crate::errors::format as errors;

/// The literal at `string` is `written` so, and has a `problem` at `at`.
pub(super) fn mend_placeholder(
    problem: &Problem,
    written: &str,
    string: Span,
    at: Span,
) -> Option<Suggestion> {
    let offset = (at.start - string.start) as usize;
    let (before, after) = written.split_at_checked(offset).filter(|_| offset > 0)?;
    match *problem {
        Problem::StrayBrace => Some(errors::double_brace(Edit::before(at, "}"))),
        Problem::Unclosed => Some(errors::close_placeholder(Edit::before(string.last_byte(), "}"))),
        Problem::UnknownFormat(name) => {
            Some(errors::drop_format(Edit::remove(at.part(0, name.len()))))
        }
        Problem::Unexpected('?') if after.starts_with("?:") => {
            Some(errors::colon_before_format(Edit::replace(at.part(0, 2), ":?")))
        }
        Problem::Unexpected('?' | '#') if !before[before.rfind('{')?..].contains(':') => {
            Some(errors::colon_before_format(Edit::before(at, ":")))
        }
        Problem::Field | Problem::Unexpected(_) => {
            move_out(written, string, before.rfind('{')? + 1)
        }
        Problem::NumberTooLarge | Problem::Underscore => None,
    }
}

/// Makes an argument of the expression that is at `start` in the string.
fn move_out(written: &str, string: Span, start: usize) -> Option<Suggestion> {
    let length = written[start..].find([':', '}'])?;
    let value = &written[start..start + length];
    // It becomes the first argument, so no placeholder before it may take one.
    let is_first = !written[..start].contains("{}") && !written[..start].contains("{:");
    if !is_first || !value.starts_with(char::is_alphabetic) || value.contains(['{', '"']) {
        return None;
    }
    let edits =
        [Edit::remove(string.part(start, length)), Edit::after(string, format!(", {value}"))];
    Some(errors::pass_as_argument(edits))
}

/// The literal at `string` is `written` so, and has too few placeholders by `count`.
pub(super) fn add_placeholders(written: &str, string: Span, count: usize) -> Option<Suggestion> {
    let text = written.strip_suffix('"')?;
    let mut of_printf = Vec::new();
    for (start, _) in text.match_indices('%') {
        let rest = &text[start + 1..];
        let letter = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let size = &rest[..rest.len() - letter.len()];
        if letter.starts_with(['d', 'i', 'u', 's', 'c', 'f', 'v']) {
            let placeholder =
                if size.is_empty() { "{}".to_owned() } else { format!("{{:{size}}}") };
            of_printf.push(Edit::replace(string.part(start, size.len() + 2), placeholder));
        }
    }
    if !of_printf.is_empty() {
        return Some(errors::add_placeholders(of_printf));
    }

    let space = if text.ends_with([' ', '"']) { "" } else { " " };
    let placeholders = format!("{space}{}", vec!["{}"; count].join(" "));
    Some(errors::add_placeholders(vec![Edit::before(string.last_byte(), placeholders)]))
}

/// The first of `count` arguments is at `at`, and is no string literal.
pub(super) fn supply_format_string(first: &ExprKind, at: Span, count: usize) -> Suggestion {
    let is_string = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(Literal::Str(_)));
    errors::start_with_string(match first {
        // `"total: " + n`
        ExprKind::Binary { op: BinaryOp::Add, left, right, .. } if is_string(left) => {
            Edit::prefix(left.span.last_byte(), right.span, "{}\", ")
        }
        // `"{}" % n`
        ExprKind::Binary { op: BinaryOp::Rem, left, right, .. } if is_string(left) => {
            Edit::prefix(left.span.last_byte(), right.span, "\", ")
        }
        // `"{}". n`
        ExprKind::Field(string, name) if is_string(string) => {
            Edit::prefix(string.span.last_byte(), name.span, "\", ")
        }
        _ => Edit::before(at, format!("\"{}\", ", vec!["{}"; count].join(" "))),
    })
}
