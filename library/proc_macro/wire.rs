//! Messages to and from the compiler, whose own half of this is `procedural/wire.rs` in `03-expand`.
//!
//! A message is made of 32-bit words and of texts, each text after its length in bytes.

use super::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use crate::rc::Rc;
use crate::vec::Vec;

const GROUP: u32 = 0;
const IDENT: u32 = 1;
const PUNCT: u32 = 2;
const LITERAL: u32 = 3;

/// In the order of their numbers.
const DELIMITERS: [Delimiter; 4] =
    [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket, Delimiter::None];

pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    pub(super) fn starting_with(kind: u32) -> Writer {
        Writer(kind.to_le_bytes().to_vec())
    }

    pub(super) fn word(&mut self, word: u32) -> &mut Writer {
        self.0.extend_from_slice(&word.to_le_bytes());
        self
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Writer {
        self.word(text.len() as u32).0.extend_from_slice(text.as_bytes());
        self
    }

    pub(super) fn span(&mut self, span: Span) -> &mut Writer {
        self.word(span.place).word(span.context).word(span.part)
    }

    pub(super) fn stream(&mut self, stream: &TokenStream) -> &mut Writer {
        self.word(stream.trees.len() as u32);
        for tree in stream.trees.iter() {
            self.span(tree.span());
            match tree {
                TokenTree::Group(Group { delimiter, fragment, stream, .. }) => {
                    self.word(GROUP).word(*delimiter as u32).word(*fragment).stream(stream)
                }
                TokenTree::Ident(Ident { name, is_raw, .. }) => {
                    self.word(IDENT).text(name).word(u32::from(*is_raw))
                }
                TokenTree::Punct(Punct { character, spacing, .. }) => {
                    let is_joint = *spacing == Spacing::Joint;
                    self.word(PUNCT).word(u32::from(*character)).word(u32::from(is_joint))
                }
                TokenTree::Literal(Literal { text, .. }) => self.word(LITERAL).text(text),
            };
        }
        self
    }
}

/// What is still unread of a message.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn word(&mut self) -> u32 {
        let (word, rest) = self.0.split_first_chunk().expect("the compiler sends whole messages");
        self.0 = rest;
        u32::from_le_bytes(*word)
    }

    pub(super) fn flag(&mut self) -> bool {
        self.word() != 0
    }

    pub(super) fn text(&mut self) -> &'a str {
        let length = self.word() as usize;
        let (text, rest) = self.0.split_at(length);
        self.0 = rest;
        str::from_utf8(text).expect("the compiler sends UTF-8")
    }

    pub(super) fn stream(&mut self) -> TokenStream {
        (0..self.word()).map(|_| self.tree()).collect()
    }

    fn tree(&mut self) -> TokenTree {
        let span = Span::numbered(self.word());
        match self.word() {
            GROUP => {
                let delimiter = DELIMITERS[self.word() as usize];
                Group { delimiter, fragment: self.word(), stream: self.stream(), span }.into()
            }
            IDENT => Ident { name: Rc::from(self.text()), is_raw: self.flag(), span }.into(),
            PUNCT => {
                let character = char::from(self.word() as u8);
                let spacing = if self.flag() { Spacing::Joint } else { Spacing::Alone };
                Punct { character, spacing, span }.into()
            }
            _ => Literal { text: Rc::from(self.text()), span }.into(),
        }
    }
}
