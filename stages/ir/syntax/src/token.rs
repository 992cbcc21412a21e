//! Tokens, and the trees that their brackets make.
//!
//! ```text
//! f(a, [b])      =>      f  Group( a  ,  Group[ b ] )
//! ```
//!
//! Brackets are matched before anything is parsed. That lets a macro take any balanced text as its
//! arguments, and lets `$x:tt` mean "one token, or one whole group".

use std::fmt;
use std::sync::Arc;

use base::{Edition, Span, Symbol, with_stack};
use serde::{Deserialize, Serialize};

use crate::ast::Ident;

/// A sequence of token trees, shared so that passing one on costs nothing.
pub type TokenStream = Arc<[TokenTree]>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenTree {
    Token(Token),
    Group(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub kind: TokenKind,
    /// The text as written, but for the `r#` of a raw identifier.
    pub text: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    /// A name, a keyword or `_`. To a macro they are all the same; the parser tells them apart.
    Ident,
    /// `r#match`, which is never a keyword.
    RawIdent,
    Lifetime,
    Integer,
    Float,
    /// `'a'` or `b'a'`.
    Char,
    /// Anything between double quotes, whatever its prefix.
    Str,
    /// The longest operator that fits: `>>=` is one token.
    Punct,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub delimiter: Delimiter,
    pub trees: TokenStream,
    /// From the opening bracket to the closing one.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delimiter {
    Parenthesis,
    Bracket,
    Brace,
    /// Put around what a macro matched, so that `$e * 2` multiplies the whole of `1 + 1`.
    Invisible(Specifier),
}

/// What follows the colon in `$name:expr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Specifier {
    Block,
    Expr,
    /// An expression that does not start with `const` or `_`.
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    /// A pattern without `|` at its top.
    PatParam,
    Path,
    Stmt,
    Tt,
    Ty,
    Vis,
}

impl Specifier {
    pub const NAMES: [(&str, Specifier); 15] = [
        ("block", Specifier::Block),
        ("expr", Specifier::Expr),
        ("expr_2021", Specifier::Expr2021),
        ("ident", Specifier::Ident),
        ("item", Specifier::Item),
        ("lifetime", Specifier::Lifetime),
        ("literal", Specifier::Literal),
        ("meta", Specifier::Meta),
        ("pat", Specifier::Pat),
        ("pat_param", Specifier::PatParam),
        ("path", Specifier::Path),
        ("stmt", Specifier::Stmt),
        ("tt", Specifier::Tt),
        ("ty", Specifier::Ty),
        ("vis", Specifier::Vis),
    ];

    pub fn name(self) -> &'static str {
        let entry = Specifier::NAMES.iter().find(|(_, specifier)| *specifier == self);
        entry.expect("every specifier is in the table").0
    }
}

/// Whether `word` can only be used as a name when it is written `r#word`.
#[rustfmt::skip]
pub fn is_keyword(word: &str, edition: Edition) -> bool {
    match word {
        "_" | "as" | "break" | "const" | "continue" | "crate" | "else" | "enum" | "extern" | "false"
        | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move" | "mut"
        | "pub" | "ref" | "return" | "self" | "Self" | "static" | "struct" | "super" | "trait"
        | "true" | "type" | "unsafe" | "use" | "where" | "while" => true,
        // These mean nothing yet, and are kept for the future.
        "abstract" | "become" | "box" | "do" | "final" | "macro" | "override" | "priv" | "typeof"
        | "unsized" | "virtual" | "yield" => true,
        "async" | "await" | "dyn" | "try" => edition >= Edition::E2018,
        "gen" => edition >= Edition::E2024,
        _ => false,
    }
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Token {
        Token { kind, text: Symbol::new(text), span }
    }

    /// The string literal whose value is `value`.
    pub fn string(value: &str, span: Span) -> Token {
        Token::new(TokenKind::Str, &format!("{value:?}"), span)
    }

    pub fn is_literal(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::Integer | TokenKind::Float | TokenKind::Char | TokenKind::Str
        )
    }
}

impl Delimiter {
    pub fn brackets(self) -> (&'static str, &'static str) {
        match self {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Invisible(_) => ("", ""),
        }
    }
}

impl Group {
    /// Whether it is written `{ a }`, and not `{a}` or `(a)`.
    fn is_padded(&self) -> bool {
        let Some(first) = self.trees.first() else { return false };
        self.delimiter == Delimiter::Brace && first.span().start != self.span.start + 1
    }

    pub fn open_span(&self) -> Span {
        Span { end: self.span.end.min(self.span.start + 1), ..self.span }
    }
}

impl TokenTree {
    pub fn span(&self) -> Span {
        match self {
            TokenTree::Token(token) => token.span,
            TokenTree::Group(group) => group.span,
        }
    }

    pub fn token(&self) -> Option<&Token> {
        match self {
            TokenTree::Token(token) => Some(token),
            TokenTree::Group(_) => None,
        }
    }

    /// The group that this is, if it has the given brackets.
    pub fn group(&self, delimiter: Delimiter) -> Option<&Group> {
        match self {
            TokenTree::Group(group) if group.delimiter == delimiter => Some(group),
            _ => None,
        }
    }

    /// Whether this is the given word or operator.
    pub fn is(&self, text: &str) -> bool {
        self.token().is_some_and(|token| token.text == text && token.kind != TokenKind::RawIdent)
    }

    /// The identifier or keyword that this is.
    pub fn ident(&self) -> Option<Ident> {
        let token = self.token()?;
        matches!(token.kind, TokenKind::Ident | TokenKind::RawIdent)
            .then_some(Ident { name: token.text, span: token.span })
    }

    /// The one tree inside any invisible brackets, or else this tree.
    pub fn unwrapped(&self) -> &TokenTree {
        match self {
            TokenTree::Group(Group { delimiter: Delimiter::Invisible(_), trees, .. })
                if trees.len() == 1 =>
            {
                trees[0].unwrapped()
            }
            _ => self,
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.kind == TokenKind::RawIdent { "r#" } else { "" };
        write!(f, "{prefix}{}", self.text)
    }
}

impl fmt::Display for TokenTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TokenTree::Token(token) => token.fmt(f),
            TokenTree::Group(group) => {
                let (open, close) = group.delimiter.brackets();
                let inside = with_stack(|| stringify(&group.trees));
                let pad = if group.is_padded() { " " } else { "" };
                write!(f, "{open}{pad}{inside}{pad}{close}")
            }
        }
    }
}

/// The trees as text on one line. Two tokens touch if they touched in the source.
pub fn stringify(trees: &[TokenTree]) -> String {
    let mut text = String::new();
    for (position, tree) in trees.iter().enumerate() {
        if position > 0 && is_space_between(&trees[position - 1], tree) {
            text.push(' ');
        }
        text += &tree.to_string();
    }
    text
}

fn is_space_between(left: &TokenTree, right: &TokenTree) -> bool {
    let is_punct =
        |tree: &TokenTree| tree.token().is_some_and(|token| token.kind == TokenKind::Punct);
    let touching = left.span().file == right.span().file && left.span().end == right.span().start;
    let is_callee = left.ident().is_some_and(|word| {
        matches!(word.name.as_str(), "fn" | "Self" | "pub")
            || !is_keyword(word.name.as_str(), Edition::E2021)
    });
    // `a.b`, `$x`, `a, b` and `f(x)` look right wherever their tokens came from.
    let hugging = (left.is(".") || left.is("$")) && !is_punct(right)
        || !is_punct(left) && (right.is(",") || right.is(";") || right.is("."))
        || is_callee && right.group(Delimiter::Parenthesis).is_some();
    !touching && !hugging
}
