//! The matcher's view of its input: one token at a time, and what that token could start.
//!
//! Once the parser is asked for a fragment, a failure is an error and not a reason to try the next
//! rule. So it is asked only if the next token is one that such a fragment can start with.

use base::{Edition, Span};
use syntax::ast::edition_at;
use syntax::token::{Delimiter, Group, Specifier, Token, TokenKind, TokenTree, is_keyword};

/// A position in token trees, which goes into a group at its opening bracket.
pub(super) struct Cursor<'t> {
    /// The groups that it is inside of, each with the trees still to come there.
    levels: Vec<(&'t Group, &'t [TokenTree])>,
    /// The rest of a `>>`, `>=` or `>>=` whose start ended a fragment.
    leftover: Option<TokenTree>,
}

#[derive(Clone, Copy)]
pub(super) enum Next<'t> {
    Tree(&'t TokenTree),
    Close(Delimiter),
    End,
}

/// The token that a rule could not take, or `None` at the end of the arguments.
pub(crate) struct Found(Option<&'static str>);

impl std::fmt::Display for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Some("") => f.write_str("a fragment that another macro has matched"),
            Some(text) => write!(f, "`{text}`"),
            None => f.write_str("the end of the arguments"),
        }
    }
}

impl<'t> Cursor<'t> {
    pub fn new(arguments: &'t Group) -> Cursor<'t> {
        Cursor { levels: vec![(arguments, &arguments.trees)], leftover: None }
    }

    fn innermost(&self) -> (&'t Group, &'t [TokenTree]) {
        *self.levels.last().expect("the outermost group is never left")
    }

    pub fn rest(&self) -> &[TokenTree] {
        self.leftover.as_ref().map_or(self.innermost().1, std::slice::from_ref)
    }

    pub fn peek(&self) -> Next<'_> {
        match self.rest() {
            [tree, ..] => Next::Tree(tree),
            [] if self.levels.len() > 1 => Next::Close(self.innermost().0.delimiter),
            [] => Next::End,
        }
    }

    pub fn found(&self) -> Found {
        Found(self.peek().text())
    }

    pub fn span(&self) -> Span {
        self.rest().first().map_or(self.end_span(), TokenTree::span)
    }

    pub fn end_span(&self) -> Span {
        self.innermost().0.span.last_byte()
    }

    /// Passes whole trees.
    pub fn skip(&mut self, count: usize) {
        if self.leftover.take().is_none()
            && let Some((_, rest)) = self.levels.last_mut()
        {
            *rest = &rest[count..];
        }
    }

    /// Passes `count` trees and `bytes` of the operator after them, and returns what it passed.
    pub fn split_operator(&mut self, count: usize, bytes: u32) -> Vec<TokenTree> {
        let Token { text, span, .. } = *self.rest()[count].token().expect("it is an operator");
        let (first, second) = text.as_str().split_at(bytes as usize);
        let piece = |text, span| TokenTree::Token(Token::new(TokenKind::Punct, text, span));
        let mut passed = self.rest()[..count].to_vec();
        passed.push(piece(first, Span { end: span.start + bytes, ..span }));
        self.skip(count + 1);
        self.leftover = Some(piece(second, Span { start: span.start + bytes, ..span }));
        passed
    }

    /// Passes one token or one bracket.
    pub fn advance(&mut self) {
        match (&self.leftover, self.innermost().1) {
            (None, []) => {
                self.levels.pop();
            }
            (None, [TokenTree::Group(group), ..]) => {
                self.skip(1);
                self.levels.push((group, &group.trees));
            }
            _ => self.skip(1),
        }
    }
}

impl Next<'_> {
    pub fn text(self) -> Option<&'static str> {
        match self {
            Next::Tree(TokenTree::Token(token)) => Some(token.text.as_str()),
            Next::Tree(TokenTree::Group(group)) => Some(group.delimiter.brackets().0),
            Next::Close(delimiter) => Some(delimiter.brackets().1),
            Next::End => None,
        }
    }
}

const PATH_STARTS: [&str; 7] = ["::", "<", "<<", "self", "Self", "super", "crate"];

#[rustfmt::skip]
const EXPR_STARTS: [&str; 28] = [
    "(", "[", "{", "!", "-", "*", "&", "&&", "|", "||", "..", "..=", "#", "async", "break",
    "continue", "false", "for", "if", "loop", "match", "move", "return", "static", "true", "try",
    "unsafe", "while",
];

#[rustfmt::skip]
const TYPE_STARTS: [&str; 14] = [
    "(", "[", "!", "*", "&", "&&", "?", "_", "dyn", "extern", "fn", "for", "impl", "unsafe",
];

const PATTERN_STARTS: [&str; 8] = ["(", "[", "&", "&&", "-", "..", "...", "..="];

/// `edition` is that of the crate that is being compiled.
pub(super) fn can_start(specifier: Specifier, tree: &TokenTree, edition: Edition) -> bool {
    let (kind, text) = match tree {
        TokenTree::Group(Group { delimiter: Delimiter::Invisible(matched), trees, .. }) => {
            return can_start_with_fragment(specifier, *matched, trees, edition);
        }
        TokenTree::Group(group) => (TokenKind::Punct, group.delimiter.brackets().0),
        TokenTree::Token(token) => (token.kind, token.text.as_str()),
    };
    let is_literal = tree.token().is_some_and(Token::is_literal);
    let first = First { kind, text, is_literal, edition: edition_at(tree.span(), edition) };

    match specifier {
        Specifier::Tt | Specifier::Item | Specifier::Stmt => true,
        Specifier::Block => text == "{",
        Specifier::Ident => first.is_word() && text != "_",
        Specifier::Lifetime => kind == TokenKind::Lifetime,
        Specifier::Literal => is_literal || ["-", "true", "false"].contains(&text),
        Specifier::Meta | Specifier::Path => first.is_word() || text == "::",
        Specifier::Expr => first.starts_expr() || ["const", "_"].contains(&text),
        Specifier::Expr2021 => first.starts_expr(),
        Specifier::Ty => first.starts_type(),
        Specifier::Pat => first.starts_pattern() || text == "|",
        Specifier::PatParam => first.starts_pattern(),
        // A visibility may be empty, so whatever can follow one can start one too.
        Specifier::Vis => first.is_word() || text == "," || first.starts_type(),
    }
}

/// The token or the opening bracket that a fragment would start with.
struct First {
    kind: TokenKind,
    text: &'static str,
    is_literal: bool,
    edition: Edition,
}

impl First {
    fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Ident | TokenKind::RawIdent)
    }

    fn starts_path(&self) -> bool {
        self.kind == TokenKind::RawIdent
            || self.is_word() && !is_keyword(self.text, self.edition.min(Edition::E2021))
            || PATH_STARTS.contains(&self.text)
    }

    /// A lifetime starts `'outer: loop {}`.
    fn starts_expr(&self) -> bool {
        self.is_literal
            || self.kind == TokenKind::Lifetime
            || self.starts_path()
            || EXPR_STARTS.contains(&self.text)
    }

    /// A lifetime starts `'a + Trait`.
    fn starts_type(&self) -> bool {
        self.kind == TokenKind::Lifetime || self.starts_path() || TYPE_STARTS.contains(&self.text)
    }

    fn starts_pattern(&self) -> bool {
        self.is_word()
            || self.is_literal
            || self.starts_path()
            || PATTERN_STARTS.contains(&self.text)
    }
}

/// What one macro matched is sealed: the next can take it only whole, and as a like kind.
fn can_start_with_fragment(
    wanted: Specifier,
    matched: Specifier,
    trees: &[TokenTree],
    edition: Edition,
) -> bool {
    use Specifier::*;
    match wanted {
        Tt | Item | Stmt | Vis => true,
        Ident | Lifetime => false,
        Block => matched == Block,
        Expr | Expr2021 => matches!(matched, Expr | Expr2021 | Literal | Path | Block),
        Literal => match trees {
            [only] => can_start(Literal, only, edition),
            [minus, number] => minus.is("-") && can_start(Literal, number, edition),
            _ => false,
        },
        Meta => matches!(matched, Meta | Path),
        Path | Ty => matches!(matched, Path | Ty),
        Pat | PatParam => matches!(matched, Pat | PatParam | Expr | Expr2021 | Literal | Path),
    }
}
