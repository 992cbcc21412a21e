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

use self::BadLiteral::{Meaningless, Misspelt, NoDigits};
use crate::ast::Literal;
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

impl From<&str> for BadLiteral {
    fn from(message: &str) -> BadLiteral {
        Misspelt(message.to_owned())
    }
}

impl From<String> for BadLiteral {
    fn from(message: String) -> BadLiteral {
        Misspelt(message)
    }
}

impl Literal {
    /// The value of a literal token, or what is wrong with it.
    pub fn decode(token: Token) -> Result<Literal, BadLiteral> {
        match token.kind {
            TokenKind::Integer => integer(token.text.as_str()),
            TokenKind::Float => float(token.text.as_str()),
            TokenKind::Char | TokenKind::Str => quoted(token.text.as_str()),
            _ => Err(Meaningless(format!("`{token}` is not a literal"))),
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
    let (radix, rest) = match text.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0b", rest)) => (2, rest),
        _ => (10, text),
    };
    let end = rest.find(|c: char| !c.is_digit(radix.max(10)) && c != '_').unwrap_or(rest.len());
    let (digits, suffix) = (rest[..end].replace('_', ""), &rest[end..]);
    if radix == 10 && matches!(suffix, "f32" | "f64") {
        return float(text);
    }
    if digits.is_empty() {
        return Err(NoDigits);
    }
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        return Err(Misspelt(format!("`{digit}` is not a digit in base {radix}")));
    }
    if suffix.starts_with(['e', 'E']) {
        return Err("only a decimal number can have an exponent".into());
    }
    if !suffix.is_empty() && !INTEGER_SUFFIXES.contains(&suffix) {
        return Err(bad_suffix(suffix));
    }
    let value = u128::from_str_radix(&digits, radix);
    let value =
        value.map_err(|_| Meaningless("this integer is too large for any type".to_owned()))?;
    Ok(Literal::Integer(value, (!suffix.is_empty()).then(|| Symbol::new(suffix))))
}

fn float(text: &str) -> Result<Literal, BadLiteral> {
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let mut suffix = text.trim_start_matches(|c| is_digit(c) || c == '.');
    if let Some(exponent) = suffix.strip_prefix(['e', 'E']) {
        suffix = exponent.trim_start_matches(['+', '-']).trim_start_matches(is_digit);
    }
    let digits = text[..text.len() - suffix.len()].replace('_', "");
    if digits.parse::<f64>().is_err() {
        return Err(
            format!("`{text}` is not a float: one looks like `2.5`, `1e9` or `0.5f32`").into()
        );
    }
    match suffix {
        "" => Ok(Literal::Float(Symbol::new(&digits), None)),
        "f32" | "f64" => Ok(Literal::Float(Symbol::new(&digits), Some(Symbol::new(suffix)))),
        _ => Err(bad_suffix(suffix)),
    }
}

fn bad_suffix(suffix: &str) -> BadLiteral {
    Meaningless(format!("`{suffix}` is not a suffix that this number can have"))
}

fn quoted(text: &str) -> Result<Literal, BadLiteral> {
    let open = text.find(['"', '\'']).expect("the lexer saw a quote");
    let quote = char::from(text.as_bytes()[open]);
    let close = text.rfind(quote).filter(|&close| close > open).ok_or("this literal never ends")?;
    let (prefix, body) = (text[..open].trim_end_matches('#'), &text[open + 1..close]);
    let value = between_quotes(prefix, quote, body)?;
    match text[close + 1..].trim_start_matches('#') {
        "" => Ok(value),
        "_" => Err("`_` cannot be a suffix".into()),
        _ => Err(Meaningless("only a number can have a suffix".to_owned())),
    }
}

fn between_quotes(prefix: &str, quote: char, body: &str) -> Result<Literal, String> {
    if body.contains('\r') {
        return Err("a carriage return in a literal must be written `\\r`".to_owned());
    }
    if quote == '\'' && (body.contains(['\n', '\t']) || body == "'") {
        return Err("this character must be written with a backslash".to_owned());
    }
    let units = match prefix.ends_with('r') {
        true => body.chars().map(Unit::Char).collect(),
        false => unescape(body)?,
    };
    match (prefix.trim_end_matches('r'), quote, units.as_slice()) {
        ("", '\'', [unit]) => unit.char().map(Literal::Char),
        (_, '\'', [unit]) => unit.byte().map(Literal::Byte),
        (_, '\'', _) => Err("single quotes hold exactly one character".to_owned()),
        ("b", ..) => units.iter().map(Unit::byte).collect::<Result<_, _>>().map(Literal::ByteStr),
        ("c", ..) => c_string(&units),
        _ => {
            let value: String = units.iter().map(Unit::char).collect::<Result<_, _>>()?;
            Ok(Literal::Str(Symbol::new(&value)))
        }
    }
}

fn c_string(units: &[Unit]) -> Result<Literal, String> {
    let mut bytes = Vec::new();
    for unit in units {
        match *unit {
            Unit::Char(c) | Unit::Escaped(c) => bytes.extend(c.to_string().bytes()),
            Unit::Byte(byte) => bytes.push(byte),
        }
    }
    if bytes.contains(&0) {
        return Err("a C string cannot hold a NUL, which would end it".to_owned());
    }
    bytes.push(0);
    Ok(Literal::CStr(bytes))
}

fn unescape(mut rest: &str) -> Result<Vec<Unit>, String> {
    let mut units = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.chars().map(Unit::Char));
        let mut chars = escape.chars();
        let letter = chars.next().ok_or("a backslash ends this literal")?;
        rest = chars.as_str();
        match letter {
            '\n' => rest = rest.trim_start_matches([' ', '\t', '\n']),
            'n' => units.push(Unit::Char('\n')),
            'r' => units.push(Unit::Char('\r')),
            't' => units.push(Unit::Char('\t')),
            '0' => units.push(Unit::Char('\0')),
            '\\' | '\'' | '"' => units.push(Unit::Char(letter)),
            'x' => {
                let byte = rest.get(..2).and_then(hexadecimal);
                units.push(Unit::Byte(byte.ok_or("`\\x` takes two hexadecimal digits")? as u8));
                rest = &rest[2..];
            }
            'u' => units.push(Unit::Escaped(unicode_escape(&mut rest)?)),
            _ => return Err(format!("`\\{}` is not an escape", letter.escape_debug())),
        }
    }
    units.extend(rest.chars().map(Unit::Char));
    Ok(units)
}

fn unicode_escape(rest: &mut &str) -> Result<char, String> {
    let malformed = "`\\u` takes one to six hexadecimal digits in braces, as in `\\u{e9}`";
    let braced = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    let (digits, after) = braced.filter(|(digits, _)| !digits.starts_with('_')).ok_or(malformed)?;
    *rest = after;
    let digits = digits.replace('_', "");
    let code = hexadecimal(&digits).filter(|_| digits.len() <= 6).ok_or(malformed)?;
    char::from_u32(code).ok_or_else(|| format!("there is no character U+{code:X}"))
}

fn hexadecimal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

impl Unit {
    fn char(&self) -> Result<char, String> {
        match *self {
            Unit::Char(c) | Unit::Escaped(c) => Ok(c),
            Unit::Byte(byte) if byte.is_ascii() => Ok(char::from(byte)),
            Unit::Byte(_) => Err("in text, `\\x` goes no higher than `\\x7f`".to_owned()),
        }
    }

    fn byte(&self) -> Result<u8, String> {
        match *self {
            Unit::Byte(byte) => Ok(byte),
            Unit::Char(c) if c.is_ascii() => Ok(c as u8),
            _ => Err("a byte literal holds only ASCII and `\\x` escapes".to_owned()),
        }
    }
}
