//! Refuses a token whose end can be found, but which is spelt wrongly or is kept for the future.
//!
//! ```text
//! 0b12    "\q"    'ab'    0x1.5    'r#self    ##
//! ```
//!
//! These are errors wherever they stand, even where a macro throws them away. `1u7` is not one of
//! them: a macro may give any suffix a meaning.

use base::{Diagnostic, Edition};
use query::{Cx, InputQueries};
use syntax::BadLiteral;
use syntax::ast::Literal;
use syntax::token::{Token, TokenKind};
use unicode_ident::is_xid_start;

use crate::errors;

/// `rest` is the text after the token.
pub(crate) fn check(cx: &Cx, token: Token, rest: &str) -> Result<(), Diagnostic> {
    match token.kind {
        TokenKind::Integer => integer(token, rest),
        TokenKind::Str if is_plain_string(token.text.as_str()) => Ok(()),
        TokenKind::Float | TokenKind::Char | TokenKind::Str => literal(token),
        TokenKind::Lifetime => lifetime(cx, token, rest),
        TokenKind::Punct => punctuation(cx, token, rest),
        TokenKind::Ident | TokenKind::RawIdent => Ok(()),
    }
}

/// Only an integer that names its base can be misspelt.
fn integer(token: Token, rest: &str) -> Result<(), Diagnostic> {
    let has_base = matches!(token.text.as_str().as_bytes(), [b'0', b'b' | b'o' | b'x', ..]);
    if !has_base {
        return Ok(());
    }
    if starts_fraction(rest) {
        return Err(errors::fraction_outside_decimal(token.span));
    }
    literal(token)
}

fn lifetime(cx: &Cx, token: Token, rest: &str) -> Result<(), Diagnostic> {
    match token.text.as_str().strip_prefix("'r#") {
        Some("_" | "crate" | "self" | "Self" | "super") => {
            Err(errors::bad_raw_lifetime(token.span))
        }
        None if rest.starts_with('#') && cx.options().edition >= Edition::E2021 => {
            Err(errors::lifetime_touches_hash(token.span))
        }
        _ => Ok(()),
    }
}

/// Edition 2024 keeps `#"` and `##` for a kind of string that may come later.
fn punctuation(cx: &Cx, token: Token, rest: &str) -> Result<(), Diagnostic> {
    if rest.starts_with(['#', '"']) && token.text == "#" && cx.options().edition >= Edition::E2024 {
        return Err(errors::reserved_hash(token.span));
    }
    Ok(())
}

fn literal(token: Token) -> Result<(), Diagnostic> {
    match Literal::decode(token) {
        Ok(_) | Err(BadLiteral::Meaningless(_)) => Ok(()),
        Err(BadLiteral::Misspelt(message)) => Err(errors::misspelt_literal(message, token.span)),
        Err(BadLiteral::NoDigits) => Err(errors::no_digits(token, token.span)),
    }
}

/// Most strings are these, and need not be decoded twice.
fn is_plain_string(text: &str) -> bool {
    text.starts_with('"') && text.ends_with('"') && !text.contains(['\\', '\r'])
}

/// In `0x1..2` and `0x1.max(2)`, the dot does not.
fn starts_fraction(rest: &str) -> bool {
    let Some(after_dot) = rest.strip_prefix('.') else { return false };
    !after_dot.starts_with(|c| c == '.' || c == '_' || is_xid_start(c))
}
