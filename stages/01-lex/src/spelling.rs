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

/// `rest` is the text after the token.
pub(crate) fn check(cx: &Cx, token: Token, rest: &str) -> Result<(), Diagnostic> {
    let text = token.text.as_str();
    let refuse = |message: &str| Err(Diagnostic::error(token.span, message));
    match token.kind {
        TokenKind::Integer if !matches!(text.as_bytes(), [b'0', b'b' | b'o' | b'x', ..]) => Ok(()),
        TokenKind::Integer if starts_fraction(rest) => {
            refuse("only a decimal number can have a fraction")
        }
        TokenKind::Str if is_plain_string(text) => Ok(()),
        TokenKind::Integer | TokenKind::Float | TokenKind::Char | TokenKind::Str => literal(token),
        TokenKind::Lifetime => match text.strip_prefix("'r#") {
            Some("_" | "crate" | "self" | "Self" | "super") => {
                refuse("this cannot be a raw lifetime")
            }
            None if rest.starts_with('#') && cx.options().edition >= Edition::E2021 => {
                refuse("a lifetime cannot touch a `#`")
            }
            _ => Ok(()),
        },
        TokenKind::Punct if text == "#" && rest.starts_with(['#', '"']) => {
            if cx.options().edition >= Edition::E2024 {
                return refuse("from edition 2024, a `#` cannot touch a string or another `#`");
            }
            Ok(())
        }
        TokenKind::Punct | TokenKind::Ident | TokenKind::RawIdent => Ok(()),
    }
}

fn literal(token: Token) -> Result<(), Diagnostic> {
    match Literal::decode(token) {
        Ok(_) | Err(BadLiteral::Meaningless(_)) => Ok(()),
        Err(BadLiteral::Misspelt(message)) => Err(Diagnostic::error(token.span, message)),
        Err(BadLiteral::NoDigits) => Err(Diagnostic::coded(
            "E0768",
            token.span,
            format!("the number `{token}` has no digits"),
        )),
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
