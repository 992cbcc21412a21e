//! Tokens as they travel to a macro and back. The other half is `proc_macro/wire.rs` in the library.
//!
//! A message is made of 32-bit words and of texts, each text after its length in bytes. A macro
//! sees smaller tokens than the parser does, so they are split on the way out and joined again:
//!
//! ```text
//! +=      `+` (joint), `=`            'a      `'` (joint), `a`
//! ```
//!
//! Spans stay here. The macro gets a number for each, and can only move the numbers about.

use base::limits::NESTING_LIMIT;
use base::{IndexSet, Span, with_stack};
use query::Cx;
use syntax::SyntaxQueries;
use syntax::token::{Delimiter, Group, Specifier, Token, TokenKind, TokenTree};

use crate::quote::Tokens;

const GROUP: u32 = 0;
const IDENT: u32 = 1;
const PUNCT: u32 = 2;
const LITERAL: u32 = 3;

/// In the order of their numbers. The next number is for invisible brackets.
const BRACKETS: [Delimiter; 3] = [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket];

/// Each operator that is longer than one character. Without its last, it is an operator still.
#[rustfmt::skip]
const LONG_OPERATORS: [&str; 25] = [
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "<<=", ">>=", "&&", "||", "==", "!=",
    "<=", ">=", "..", "...", "..=", "::", "->", "=>", "<-",
];

pub(super) const CALL_SITE: u32 = 0;

/// The spans that a macro has been told of, by their numbers.
pub(super) struct Spans(IndexSet<Span>);

impl Spans {
    pub fn new(call_site: Span, mixed_site: Span) -> Spans {
        Spans(IndexSet::from_iter([call_site, mixed_site]))
    }

    pub fn number(&mut self, span: Span) -> u32 {
        self.0.insert_full(span).0 as u32
    }
}

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

type Numbering<'a> = &'a mut dyn FnMut(Span) -> u32;

impl Writer {
    pub fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    pub fn flag(&mut self, flag: bool) {
        self.word(u32::from(flag));
    }

    pub fn text(&mut self, text: &str) {
        self.word(text.len() as u32);
        self.0.extend(text.as_bytes());
    }

    /// How many trees the macro will see, and then each of them.
    pub fn trees(&mut self, trees: &[TokenTree], number: Numbering) {
        let start = self.0.len();
        self.word(0);
        let count = self.uncounted_trees(trees, number);
        self.0[start..start + 4].copy_from_slice(&count.to_le_bytes());
    }

    fn uncounted_trees(&mut self, trees: &[TokenTree], number: Numbering) -> u32 {
        let mut count = 0;
        for (position, tree) in trees.iter().enumerate() {
            count += match tree {
                TokenTree::Group(group) => with_stack(|| self.group(group, number)),
                TokenTree::Token(token) => {
                    let next = trees.get(position + 1).and_then(TokenTree::token);
                    self.token(token, next, number(token.span))
                }
            };
        }
        count
    }

    /// Gives the number of trees that it wrote, as `token` does.
    fn group(&mut self, group: &Group, number: Numbering) -> u32 {
        let fragment = match group.delimiter {
            Delimiter::Invisible(Specifier::Ident | Specifier::Lifetime | Specifier::Tt) => {
                return self.uncounted_trees(&group.trees, number);
            }
            Delimiter::Invisible(specifier) => {
                Specifier::NAMES.iter().position(|&(_, it)| it == specifier).map_or(0, |it| it + 1)
            }
            Delimiter::Parenthesis | Delimiter::Brace | Delimiter::Bracket => 0,
        };
        let bracket = BRACKETS.iter().position(|&it| it == group.delimiter);

        self.word(number(group.span));
        self.word(GROUP);
        self.word(bracket.unwrap_or(BRACKETS.len()) as u32);
        self.word(fragment as u32);
        match with_plain_doc_text(group) {
            Some(trees) => self.trees(&trees, number),
            None => self.trees(&group.trees, number),
        }
        1
    }

    fn token(&mut self, token: &Token, next: Option<&Token>, span: u32) -> u32 {
        let text = token.text.as_str();
        match token.kind {
            TokenKind::Ident | TokenKind::RawIdent => {
                self.ident(text, token.kind == TokenKind::RawIdent, span);
                1
            }
            TokenKind::Lifetime => {
                let raw = text.strip_prefix("'r#");
                self.punct(b'\'', true, span);
                self.ident(raw.unwrap_or(&text[1..]), raw.is_some(), span);
                2
            }
            TokenKind::Punct => {
                let touches_more = next.is_some_and(|next| {
                    next.kind == TokenKind::Punct && next.span.start == token.span.end
                });
                for (position, character) in text.bytes().enumerate() {
                    self.punct(character, position + 1 < text.len() || touches_more, span);
                }
                text.len() as u32
            }
            TokenKind::Integer | TokenKind::Float | TokenKind::Char | TokenKind::Str => {
                self.word(span);
                self.word(LITERAL);
                self.text(text);
                1
            }
        }
    }

    fn ident(&mut self, name: &str, is_raw: bool, span: u32) {
        self.word(span);
        self.word(IDENT);
        self.text(name);
        self.flag(is_raw);
    }

    fn punct(&mut self, character: u8, is_joint: bool, span: u32) {
        self.word(span);
        self.word(PUNCT);
        self.word(u32::from(character));
        self.flag(is_joint);
    }
}

/// Each method gives `None` if the message does not hold what it looks for.
pub(super) struct Reader<'a> {
    pub cx: &'a Cx,
    pub spans: &'a Spans,
    pub unread: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn word(&mut self) -> Option<u32> {
        let (word, rest) = self.unread.split_first_chunk()?;
        self.unread = rest;
        Some(u32::from_le_bytes(*word))
    }

    fn flag(&mut self) -> Option<bool> {
        Some(self.word()? != 0)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let length = self.word()? as usize;
        str::from_utf8(self.unread.split_off(..length)?).ok()
    }

    /// The position of one span, the hygiene of another, and which part of that is meant.
    pub fn span(&mut self) -> Option<Span> {
        let place = *self.spans.0.get_index(self.word()? as usize)?;
        let context = self.spans.0.get_index(self.word()? as usize)?.context;
        let whole = Span { context, ..place };
        let first_byte = Span { end: whole.end.min(whole.start + 1), ..whole };
        let ends = [Span { end: whole.start, ..whole }, Span { start: whole.end, ..whole }];
        [whole, first_byte, whole.last_byte(), ends[0], ends[1]].get(self.word()? as usize).copied()
    }

    pub fn trees(&mut self) -> Option<Tokens> {
        self.nested_trees(0)
    }

    fn nested_trees(&mut self, depth: usize) -> Option<Tokens> {
        let mut trees = Tokens::new();
        let mut follows_joint = false;
        for _ in 0..self.word()? {
            let span = self.span()?;
            let joins = std::mem::take(&mut follows_joint);
            match self.word()? {
                GROUP if depth < NESTING_LIMIT => {
                    with_stack(|| self.group(span, depth, &mut trees))?
                }
                IDENT => {
                    let name = self.text()?;
                    let kind = if self.flag()? { TokenKind::RawIdent } else { TokenKind::Ident };
                    push_or_join(&mut trees, Token::new(kind, name, span), joins);
                }
                PUNCT => {
                    let character = char::from_u32(self.word()?)?.to_string();
                    push_or_join(&mut trees, Token::new(TokenKind::Punct, &character, span), joins);
                    follows_joint = self.flag()?;
                }
                LITERAL => self.literal(span, &mut trees)?,
                _ => return None,
            }
        }
        Some(trees)
    }

    /// Invisible brackets that the macro has made or handled count for nothing, as in rustc.
    fn group(&mut self, span: Span, depth: usize, to: &mut Tokens) -> Option<()> {
        let bracket = BRACKETS.get(self.word()? as usize).copied();
        let fragment = (self.word()? as usize).checked_sub(1);
        let invisible =
            fragment.and_then(|it| Some(Delimiter::Invisible(Specifier::NAMES.get(it)?.1)));
        let trees = self.nested_trees(depth + 1)?;
        match bracket.or(invisible) {
            Some(delimiter) => {
                to.push(TokenTree::Group(Group { delimiter, trees: trees.into(), span }))
            }
            None => to.extend(trees),
        }
        Some(())
    }

    /// The lexer says what kind it is. A negative number makes two tokens.
    fn literal(&mut self, span: Span, to: &mut Tokens) -> Option<()> {
        for tree in self.cx.lexer().try_lex(self.cx, self.text()?)?.iter() {
            to.push(TokenTree::Token(Token { span, ..*tree.token()? }));
        }
        Some(())
    }
}

/// If the last tree `is_joint` punctuation, `token` may be the rest of an operator or a lifetime.
fn push_or_join(trees: &mut Tokens, token: Token, is_joint: bool) {
    if is_joint && let Some(TokenTree::Token(last)) = trees.last_mut() {
        let text = format!("{last}{token}");
        if last.text == "'" && token.kind != TokenKind::Punct {
            *last = Token::new(TokenKind::Lifetime, &text, token.span);
            return;
        }
        if LONG_OPERATORS.contains(&text.as_str()) {
            *last = Token::new(TokenKind::Punct, &text, last.span.to(token.span));
            return;
        }
    }
    trees.push(TokenTree::Token(token));
}

/// The text of a doc comment is a raw string for `macro_rules!`, and a plain one for a procedural
/// macro. It is known by its span, which takes in its brackets.
fn with_plain_doc_text(brackets: &Group) -> Option<[TokenTree; 3]> {
    let [name, equals, TokenTree::Token(text)] = &*brackets.trees else { return None };
    if !name.is("doc") || !text.span.contains(brackets.span) {
        return None;
    }
    let quoted = text.text.as_str().strip_prefix('r')?.trim_matches('#');
    let plain = Token::string(quoted.strip_prefix('"')?.strip_suffix('"')?, text.span);
    Some([name.clone(), equals.clone(), TokenTree::Token(plain)])
}
