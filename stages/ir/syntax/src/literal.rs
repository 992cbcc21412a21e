//! From the text of a literal to its value.
//!
//! ```text
//! 0x_ff_u8   =>   Integer(255, Some(u8))          "a\u{e9}\n"   =>   Str(aé⏎)
//! ```
//!
//! A token keeps its text, since `stringify!` must give it back unchanged. Only when the parser
//! makes an expression of it does it get a value.

use std::fmt;

use base::Symbol;

use crate::ast::Literal;
use crate::errors;
use crate::token::{Token, TokenKind};

const INTEGER_SUFFIXES: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// What stands between quotes: a character, or a byte written `\xNN`.
enum Unit {
    Char(char),
    Escaped(char),
    Byte(u8),
}

/// Why a token has no value.
#[derive(Debug)]
pub enum BadLiteral {
    /// As `0b12` or `"\q"`. It is an error even among the tokens that a macro throws away.
    Misspelt(String),
    /// As `0x`, which is misspelt too.
    NoDigits,
    /// As `1u7`. It is a good token, and an error only as an expression.
    Meaningless(String),
}

impl Literal {
    /// The value of a literal token, or what is wrong with it.
    pub fn decode(token: Token) -> Result<Literal, BadLiteral> {
        match token.kind {
            TokenKind::Integer => integer(token.text.as_str()),
            TokenKind::Float => float(token.text.as_str()),
            TokenKind::Char | TokenKind::Str => quoted(token.text.as_str()),
            TokenKind::Ident | TokenKind::RawIdent | TokenKind::Lifetime | TokenKind::Punct => {
                Err(errors::not_a_literal(token))
            }
        }
    }
}

/// The literal as it could be written.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text_of = |suffix: &Option<Symbol>| suffix.map_or("", Symbol::as_str);
        match self {
            Literal::Bool(value) => write!(f, "{value}"),
            Literal::Integer(value, suffix) => write!(f, "{value}{}", text_of(suffix)),
            Literal::Float(digits, suffix) => write!(f, "{digits}{}", text_of(suffix)),
            Literal::Char(value) => write!(f, "{value:?}"),
            Literal::Byte(value) => write!(f, "b'{}'", value.escape_ascii()),
            Literal::Str(value) => write!(f, "{value:?}"),
            Literal::ByteStr(bytes) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Literal::CStr(bytes) => write!(f, "c\"{}\"", bytes[..bytes.len() - 1].escape_ascii()),
        }
    }
}

fn integer(text: &str) -> Result<Literal, BadLiteral> {
    let (radix, digits, suffix) = split_integer(text);
    // `1f32` has no dot, so the lexer took it for an integer.
    if radix == 10 && matches!(suffix, "f32" | "f64") {
        return float(text);
    }

    if digits.is_empty() {
        return Err(BadLiteral::NoDigits);
    }
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        return Err(errors::digit_outside_base(digit, radix));
    }
    if suffix.starts_with(['e', 'E']) {
        return Err(errors::exponent_outside_decimal());
    }
    if !suffix.is_empty() && !INTEGER_SUFFIXES.contains(&suffix) {
        return Err(errors::unknown_suffix(suffix));
    }

    let value = u128::from_str_radix(&digits, radix).map_err(|_| errors::integer_too_large())?;
    let suffix = if suffix.is_empty() { None } else { Some(Symbol::new(suffix)) };
    Ok(Literal::Integer(value, suffix))
}

/// `0x_ff_u8` gives 16, `ff` and `u8`.
fn split_integer(text: &str) -> (u32, String, &str) {
    let (radix, rest) = match text.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, text),
    };
    // The `2` of `0b12` is a wrong digit, and not the start of a suffix.
    let end = rest.find(|c: char| !c.is_digit(radix.max(10)) && c != '_').unwrap_or(rest.len());
    let (digits, suffix) = rest.split_at(end);
    (radix, digits.replace('_', ""), suffix)
}

fn float(text: &str) -> Result<Literal, BadLiteral> {
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let mut suffix = text.trim_start_matches(|c| is_digit(c) || c == '.');
    if let Some(exponent) = suffix.strip_prefix(['e', 'E']) {
        suffix = exponent.trim_start_matches(['+', '-']).trim_start_matches(is_digit);
    }
    let digits = text[..text.len() - suffix.len()].replace('_', "");
    if digits.parse::<f64>().is_err() {
        return Err(errors::malformed_float(text));
    }
    match suffix {
        "" => Ok(Literal::Float(Symbol::new(&digits), None)),
        "f32" | "f64" => Ok(Literal::Float(Symbol::new(&digits), Some(Symbol::new(suffix)))),
        _ => Err(errors::unknown_suffix(suffix)),
    }
}

/// A literal in quotes has up to four parts, as `br`, `#"`, `body` and `"#` do, and then a suffix.
fn quoted(text: &str) -> Result<Literal, BadLiteral> {
    let open = text.find(['"', '\'']).expect("the lexer saw a quote");
    let quote = char::from(text.as_bytes()[open]);
    let close = text.rfind(quote).filter(|&close| close > open).ok_or_else(errors::unterminated)?;
    let prefix = text[..open].trim_end_matches('#');
    let body = &text[open + 1..close];

    let value = between_quotes(prefix, quote, body)?;
    match text[close + 1..].trim_start_matches('#') {
        "" => Ok(value),
        "_" => Err(errors::underscore_suffix()),
        _ => Err(errors::suffix_on_text()),
    }
}

fn between_quotes(prefix: &str, quote: char, body: &str) -> Result<Literal, BadLiteral> {
    if body.contains('\r') {
        return Err(errors::bare_carriage_return());
    }
    if quote == '\'' && (body.contains(['\n', '\t']) || body == "'") {
        return Err(errors::unescaped_character());
    }

    let is_raw = prefix.ends_with('r');
    let units = if is_raw { body.chars().map(Unit::Char).collect() } else { unescape(body)? };
    match (prefix.trim_end_matches('r'), quote, units.as_slice()) {
        ("", '\'', [unit]) => unit.char().map(Literal::Char),
        (_, '\'', [unit]) => unit.byte().map(Literal::Byte),
        (_, '\'', _) => Err(errors::not_one_character()),
        ("b", ..) => units.iter().map(Unit::byte).collect::<Result<_, _>>().map(Literal::ByteStr),
        ("c", ..) => c_string(&units),
        _ => {
            let value: String = units.iter().map(Unit::char).collect::<Result<_, _>>()?;
            Ok(Literal::Str(Symbol::new(&value)))
        }
    }
}

fn c_string(units: &[Unit]) -> Result<Literal, BadLiteral> {
    let mut bytes = Vec::new();
    for unit in units {
        match *unit {
            Unit::Char(c) | Unit::Escaped(c) => bytes.extend(c.to_string().bytes()),
            Unit::Byte(byte) => bytes.push(byte),
        }
    }
    if bytes.contains(&0) {
        return Err(errors::nul_in_c_string());
    }
    bytes.push(0);
    Ok(Literal::CStr(bytes))
}

fn unescape(mut rest: &str) -> Result<Vec<Unit>, BadLiteral> {
    let mut units = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.chars().map(Unit::Char));
        let mut chars = escape.chars();
        let letter = chars.next().ok_or_else(errors::trailing_backslash)?;
        rest = chars.as_str();
        match letter {
            // A backslash at the end of a line joins it to the next.
            '\n' => rest = rest.trim_start_matches([' ', '\t', '\n']),
            'n' => units.push(Unit::Char('\n')),
            'r' => units.push(Unit::Char('\r')),
            't' => units.push(Unit::Char('\t')),
            '0' => units.push(Unit::Char('\0')),
            '\\' | '\'' | '"' => units.push(Unit::Char(letter)),
            'x' => {
                let byte = rest.get(..2).and_then(hexadecimal);
                units.push(Unit::Byte(byte.ok_or_else(errors::malformed_byte_escape)? as u8));
                rest = &rest[2..];
            }
            'u' => units.push(Unit::Escaped(unicode_escape(&mut rest)?)),
            _ => return Err(errors::unknown_escape(letter)),
        }
    }
    units.extend(rest.chars().map(Unit::Char));
    Ok(units)
}

/// Reads the `{e9}` of `\u{e9}`.
fn unicode_escape(rest: &mut &str) -> Result<char, BadLiteral> {
    let braced = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    let (written, after) = braced.ok_or_else(errors::malformed_unicode_escape)?;
    *rest = after;

    let digits = written.replace('_', "");
    if written.starts_with('_') || digits.len() > 6 {
        return Err(errors::malformed_unicode_escape());
    }
    let code = hexadecimal(&digits).ok_or_else(errors::malformed_unicode_escape)?;
    char::from_u32(code).ok_or_else(|| errors::no_such_character(code))
}

fn hexadecimal(digits: &str) -> Option<u32> {
    // `from_str_radix` would take a sign.
    if digits.starts_with('+') {
        return None;
    }
    u32::from_str_radix(digits, 16).ok()
}

impl Unit {
    fn char(&self) -> Result<char, BadLiteral> {
        match *self {
            Unit::Char(c) | Unit::Escaped(c) => Ok(c),
            Unit::Byte(byte) if byte.is_ascii() => Ok(char::from(byte)),
            Unit::Byte(_) => Err(errors::byte_escape_in_text()),
        }
    }

    fn byte(&self) -> Result<u8, BadLiteral> {
        match *self {
            Unit::Byte(byte) => Ok(byte),
            Unit::Char(c) if c.is_ascii() => Ok(c as u8),
            Unit::Char(_) | Unit::Escaped(_) => Err(errors::not_a_byte()),
        }
    }
}
