//! Makes the terminals of one token, which may depend on its neighbours.
//!
//! ```text
//! union Bits { .. }      a keyword, though in `union + 1` it is a name
//! >>=                    three terminals, since the first may close a list of generic arguments
//! ```

use base::{Edition, Span};
use syntax::ast::{BinaryOp, Ident, edition_at};
use syntax::token::{Token, TokenKind, TokenTree, is_keyword};

use super::{Flattener, Terminal};
use crate::lookahead::{starts_bound, starts_generic_params};

/// No expression starts with one of these, so a `return` before one has no value.
const ONLY_AFTER_AN_OPERAND: [&str; 13] =
    ["as", ".", "?", "+", "/", "%", "^", "==", "!=", "<=", ">", ">=", ">>"];

impl<'t> Flattener<'t> {
    pub(super) fn token(&mut self, token: Token, after: &[TokenTree]) {
        let Token { kind, text, span } = token;
        let ident = Ident { name: text, span };
        match kind {
            TokenKind::Ident => self.push(self.word(ident, after.first()), span),
            TokenKind::RawIdent => self.push(Terminal::Name(ident), span),
            TokenKind::Lifetime => self.push(self.lifetime(ident), span),
            TokenKind::Integer => self.push(Terminal::Integer(token), span),
            TokenKind::Float if self.follows(".") => self.tuple_indices(token),
            TokenKind::Float | TokenKind::Char => self.push(Terminal::OtherLiteral(token), span),
            TokenKind::Str => self.push(Terminal::Str(token), span),
            TokenKind::Punct => self.punctuation(token, after),
        }
    }

    fn word(&self, word: Ident, next: Option<&TokenTree>) -> Terminal<'t> {
        let text = word.name.as_str();
        let before = |choices: &[&str]| comes_next(next, choices);
        match text {
            // Before a `fn` it can be no name, and gets an error of its own.
            "async" if before(&["fn", "unsafe", "extern"]) => Terminal::Fixed(text),
            "dyn" if self.is_of_2015(word.span) => {
                if next.is_some_and(starts_bound) {
                    Terminal::Fixed(text)
                } else {
                    Terminal::Name(word)
                }
            }

            // Some keywords get another name where the grammar needs another rule for them.
            "else" if !self.follows("}") && !self.follows_hidden_brace() => {
                Terminal::Fixed("let else")
            }
            "dyn" | "impl" if next.is_none() || before(&["=", ",", ";", ">"]) => {
                Terminal::Fixed("lone dyn or impl")
            }
            "break" if before(&ONLY_AFTER_AN_OPERAND) => Terminal::Fixed("lone break"),
            "return" if before(&ONLY_AFTER_AN_OPERAND) => Terminal::Fixed("lone return"),

            // No rule has these, which are kept for the future.
            "abstract" | "become" | "do" | "final" | "gen" | "macro" | "override" | "priv"
            | "typeof" | "unsized" | "virtual" | "yield"
                if self.is_reserved(word) =>
            {
                Terminal::Unusable
            }

            _ if self.is_keyword_here(word, next) => Terminal::Fixed(text),
            _ => Terminal::Name(word),
        }
    }

    /// A few words are keywords only beside certain others, and names everywhere else.
    fn is_keyword_here(&self, word: Ident, next: Option<&TokenTree>) -> bool {
        let before = |choices: &[&str]| comes_next(next, choices);
        match word.name.as_str() {
            "auto" => before(&["trait"]),
            "default" => before(&["async", "const", "extern", "fn", "impl", "type", "unsafe"]),
            "raw" => (self.follows("&") || self.follows("&&")) && before(&["const", "mut"]),
            "safe" => before(&["fn", "static", "extern"]),
            "union" => next.and_then(TokenTree::ident).is_some_and(|name| !self.is_reserved(name)),
            _ => self.is_reserved(word),
        }
    }

    fn is_reserved(&self, word: Ident) -> bool {
        is_keyword(word.name.as_str(), edition_at(word.span, self.edition))
    }

    fn follows_hidden_brace(&self) -> bool {
        matches!(self.previous(), Terminal::BlockFragment(_) | Terminal::BracedMacroArguments(_))
    }

    /// `'r#a` and `'a` are one lifetime. A keyword must have the prefix, and keeps it.
    fn lifetime(&self, lifetime: Ident) -> Terminal<'t> {
        let name = &lifetime.name.as_str()[1..];
        match name.strip_prefix("r#") {
            Some(name) if !is_keyword(name, Edition::E2021) => {
                Terminal::Lifetime(Ident::new(&format!("'{name}"), lifetime.span))
            }
            None if is_keyword(name, edition_at(lifetime.span, self.edition))
                && !matches!(name, "static" | "_") =>
            {
                Terminal::Unusable
            }
            _ => Terminal::Lifetime(lifetime),
        }
    }

    /// The `0.1` of `pair.0.1`.
    fn tuple_indices(&mut self, float: Token) {
        let Some((first, second)) = float.text.as_str().split_once('.') else {
            self.push(Terminal::Integer(float), float.span);
            return;
        };
        let dot = float.span.start + first.len() as u32;
        let index = |text, span| Terminal::Integer(Token::new(TokenKind::Integer, text, span));
        let before = Span { end: dot, ..float.span };
        let after = Span { start: dot + 1, ..float.span };
        self.push(index(first, before), before);
        self.fixed(".", Span { start: dot, end: dot + 1, ..float.span });
        if !second.is_empty() {
            self.push(index(second, after), after);
        }
    }

    fn punctuation(&mut self, token: Token, after: &[TokenTree]) {
        let Token { text, span, .. } = token;
        match text.as_str() {
            // The name of each piece says, in parentheses, what touches it on the right.
            "<<" => self.pieces(&["<(<)", "<"], span),
            "<-" => self.pieces(&["<(-)", "-"], span),
            ">>" => self.pieces(&[">(>)", ">"], span),
            ">=" => self.pieces(&[">(=)", "="], span),
            ">>=" => self.pieces(&[">(>=)", ">(=)", "="], span),
            "<" if self.follows("impl") && starts_generic_params(after) => {
                self.pieces(&["impl <"], span)
            }
            "::" if self.extends_path_fragment(after) => self.push(Terminal::Unusable, span),
            "#" | "$" | "~" => self.push(Terminal::Unusable, span),
            text => match compound_assignment(text) {
                Some(op) => self.push(Terminal::CompoundAssign(op), span),
                None => self.fixed(text, span),
            },
        }
    }

    /// One terminal for each byte of the token at `span`.
    fn pieces(&mut self, names: &[&'static str], span: Span) {
        for (start, name) in (span.start..).zip(names) {
            self.fixed(name, Span { start, end: start + 1, ..span });
        }
    }

    /// A `$name:path` is whole. Only the `*` or the braces of an import can be added to it.
    fn extends_path_fragment(&self, after_colons: &[TokenTree]) -> bool {
        matches!(self.previous(), Terminal::PathFragment(_))
            && after_colons.first().is_some_and(|next| next.ident().is_some() || next.is("<"))
    }
}

fn comes_next(next: Option<&TokenTree>, choices: &[&str]) -> bool {
    next.is_some_and(|next| choices.iter().any(|choice| next.is(choice)))
}

fn compound_assignment(text: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    let operator = text.strip_suffix('=')?;
    [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl]
        .into_iter()
        .find(|op| op.symbol() == operator)
}
