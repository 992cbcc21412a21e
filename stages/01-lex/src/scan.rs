//! Finds the end of the tokens that a regular expression cannot describe.
//!
//! An automaton cannot count, so it cannot match nested comments or the hashes of `r##"a"##`. Nor
//! does it look past the end of a token, which Rust needs in two places:
//!
//! ```text
//! 1.5   1.max(2)   1..2          a dot belongs to a number only if no name or dot follows
//! 'a'   'a                       a quote starts a lifetime only if no quote follows the name
//! ```

use syntax::token::TokenKind;
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::lexeme::{Lexeme, Mistake};

type Lexer<'text> = logos::Lexer<'text, Lexeme>;
type Scanned = Result<TokenKind, Mistake>;

fn starts_name(c: char) -> bool {
    c == '_' || is_xid_start(c)
}

fn take_while(lexer: &mut Lexer, wanted: impl Fn(char) -> bool) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
}

/// Any name may touch the end of a literal. Decoding the literal decides if it is a valid suffix.
fn take_suffix(lexer: &mut Lexer) {
    if lexer.remainder().starts_with(starts_name) {
        take_while(lexer, is_xid_continue);
    }
}

fn unterminated(lexer: &mut Lexer, what: &'static str, code: &'static str) -> Mistake {
    lexer.bump(lexer.remainder().len());
    Mistake::Unterminated(what, code)
}

pub(crate) fn block_comment(lexer: &mut Lexer) -> Result<(), Mistake> {
    let rest = lexer.remainder().as_bytes();
    let (mut depth, mut length) = (1, 0);
    while depth > 0 {
        match rest[length..] {
            [b'/', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth, length) = (depth - 1, length + 2),
            [_, ..] => length += 1,
            [] => return Err(unterminated(lexer, "comment", "E0758")),
        }
    }
    lexer.bump(length);
    Ok(())
}

pub(crate) fn word(lexer: &mut Lexer) -> Scanned {
    take_while(lexer, is_xid_continue);
    // `z"abc"` and `k#word` are kept for kinds of token that may come later.
    if lexer.remainder().starts_with(['"', '\'', '#']) {
        return Err(Mistake::ReservedPrefix);
    }
    Ok(TokenKind::Ident)
}

pub(crate) fn non_ascii(lexer: &mut Lexer) -> Scanned {
    if lexer.slice().starts_with(starts_name) {
        word(lexer)
    } else {
        Err(Mistake::UnknownCharacter)
    }
}

pub(crate) fn raw_word(lexer: &mut Lexer) -> Scanned {
    take_suffix(lexer);
    match &lexer.slice()["r#".len()..] {
        "" | "_" | "crate" | "self" | "Self" | "super" => Err(Mistake::BadRawName),
        _ => Ok(TokenKind::RawIdent),
    }
}

pub(crate) fn number(lexer: &mut Lexer) -> TokenKind {
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let mut kind = TokenKind::Integer;
    if lexer.slice() == "0" && lexer.remainder().starts_with(['x', 'o', 'b']) {
        take_suffix(lexer);
        return kind;
    }
    if let Some(after_dot) = lexer.remainder().strip_prefix('.')
        && !after_dot.starts_with(|c| c == '.' || starts_name(c))
    {
        kind = TokenKind::Float;
        lexer.bump(1);
        take_while(lexer, is_digit);
    }
    if let Some(exponent) = lexer.remainder().strip_prefix(['e', 'E']) {
        kind = TokenKind::Float;
        lexer.bump(if exponent.starts_with(['+', '-']) { 2 } else { 1 });
        take_while(lexer, is_digit);
    }
    take_suffix(lexer);
    kind
}

pub(crate) fn char_or_lifetime(lexer: &mut Lexer) -> Scanned {
    let rest = lexer.remainder();
    let name = rest.strip_prefix("r#").unwrap_or(rest);
    let after_name = name.trim_start_matches(is_xid_continue);
    if name.starts_with(starts_name) && !after_name.starts_with('\'') {
        lexer.bump(rest.len() - after_name.len());
        return Ok(TokenKind::Lifetime);
    }
    char_literal(lexer)
}

pub(crate) fn char_literal(lexer: &mut Lexer) -> Scanned {
    let rest = lexer.remainder();
    // `'''` is taken whole, so that its error can say that the quote needs a backslash.
    let length = if rest.starts_with("''") { Some(2) } else { length_through(rest, '\'') };
    // A quote on a later line belongs to something else.
    let Some(length) = length.filter(|&length| length <= 2 || !rest[..length].contains('\n'))
    else {
        take_while(lexer, |c| c != '\n');
        let code = if lexer.slice().starts_with('b') { "E0763" } else { "E0762" };
        return Err(Mistake::Unterminated("character literal", code));
    };
    lexer.bump(length);
    take_suffix(lexer);
    Ok(TokenKind::Char)
}

pub(crate) fn string(lexer: &mut Lexer) -> Scanned {
    let code = if lexer.slice().starts_with('b') { "E0766" } else { "E0765" };
    let length = length_through(lexer.remainder(), '"');
    let length = length.ok_or_else(|| unterminated(lexer, "string", code))?;
    lexer.bump(length);
    take_suffix(lexer);
    Ok(TokenKind::Str)
}

pub(crate) fn raw_string(lexer: &mut Lexer) -> Scanned {
    let closing = format!("\"{}", "#".repeat(lexer.slice().matches('#').count()));
    let length = lexer.remainder().find(&closing);
    let length = length.ok_or_else(|| unterminated(lexer, "raw string", "E0748"))?;
    lexer.bump(length + closing.len());
    take_suffix(lexer);
    Ok(TokenKind::Str)
}

/// The length of `text` up to and including the first `quote` that no backslash escapes.
fn length_through(text: &str, quote: char) -> Option<usize> {
    let mut chars = text.char_indices();
    loop {
        match chars.next()? {
            (_, '\\') => {
                chars.next();
            }
            (offset, c) if c == quote => return Some(offset + 1),
            _ => {}
        }
    }
}
