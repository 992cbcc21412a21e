//! The kinds of text that a source file is made of.
//!
//! logos turns these patterns into one automaton, which always takes the longest match: `>>=` is
//! one token, not three. A pattern that names a function only finds how a token *starts*, and the
//! function, in [`scan`], finds its end.

use logos::Logos;
use syntax::token::{Delimiter, TokenKind};

use crate::scan;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(error = Mistake)]
#[logos(skip r"[ \t\n\r\x0B\x0C]+")]
pub(crate) enum Lexeme {
    #[regex(r"//[^\n]*")]
    LineComment,

    #[token("/*", scan::block_comment)]
    BlockComment,

    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*", scan::word)]
    #[regex(r"[^\x00-\x7F]", scan::non_ascii)]
    #[token("r#", scan::raw_word)]
    #[regex(r"[0-9][0-9_]*", scan::number)]
    #[token("'", scan::char_or_lifetime)]
    #[token("b'", scan::char_literal)]
    #[regex(r#"[bc]?""#, scan::string)]
    #[regex(r#"[bc]?r#*""#, scan::raw_string)]
    #[regex(r"[-+*/%^!&|=<>]=?|<<=?|>>=?|&&|\|\|", |_| TokenKind::Punct)]
    #[regex(r"\.|\.\.|\.\.\.|\.\.=|::|->|=>|<-|[,;:#$?@~]", |_| TokenKind::Punct)]
    Token(TokenKind),

    #[token("(", |_| Delimiter::Parenthesis)]
    #[token("[", |_| Delimiter::Bracket)]
    #[token("{", |_| Delimiter::Brace)]
    Open(Delimiter),

    #[token(")", |_| Delimiter::Parenthesis)]
    #[token("]", |_| Delimiter::Bracket)]
    #[token("}", |_| Delimiter::Brace)]
    Close(Delimiter),

    #[regex("[\u{85}\u{200e}\u{200f}\u{2028}\u{2029}]", priority = 10)]
    UnicodeSpace,
}

/// Why some text is no token.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mistake {
    #[default]
    UnknownCharacter,
    /// What never ends, and rustc's code for that.
    Unterminated(&'static str, &'static str),
    ReservedPrefix,
    BadRawName,
}
