//! One token, or a pair of brackets with all that is between them.

use super::span::{FIRST_BYTE, LAST_BYTE};
use super::{Ident, Literal, Punct, Span, TokenStream};
use crate::fmt;

/// An element of a [`TokenStream`].
#[derive(Clone)]
pub enum TokenTree {
    /// Tokens in brackets.
    Group(Group),
    /// A name or a keyword.
    Ident(Ident),
    /// One character of an operator.
    Punct(Punct),
    /// A number, a character or a string.
    Literal(Literal),
}

/// Does the same with the tree, whichever kind it is.
macro_rules! with_each {
    ($tree:expr, $inner:ident => $work:expr) => {
        match $tree {
            TokenTree::Group($inner) => $work,
            TokenTree::Ident($inner) => $work,
            TokenTree::Punct($inner) => $work,
            TokenTree::Literal($inner) => $work,
        }
    };
}

impl TokenTree {
    /// Its span.
    pub fn span(&self) -> Span {
        with_each!(self, tree => tree.span())
    }

    /// Gives it another span. What is inside a group keeps its own.
    pub fn set_span(&mut self, span: Span) {
        with_each!(self, tree => tree.set_span(span))
    }
}

impl fmt::Debug for TokenTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_each!(self, tree => fmt::Debug::fmt(tree, f))
    }
}

impl fmt::Display for TokenTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_each!(self, tree => fmt::Display::fmt(tree, f))
    }
}

macro_rules! kinds_of_tree {
    ($($Kind:ident),*) => {$(
        impl From<$Kind> for TokenTree {
            fn from(tree: $Kind) -> TokenTree {
                TokenTree::$Kind(tree)
            }
        }

        impl $Kind {
            /// Its span.
            pub fn span(&self) -> Span {
                self.span
            }

            /// Gives it another span.
            pub fn set_span(&mut self, span: Span) {
                self.span = span;
            }
        }
    )*};
}

kinds_of_tree!(Group, Ident, Punct, Literal);

/// The brackets of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// `( )`
    Parenthesis,
    /// `{ }`
    Brace,
    /// `[ ]`
    Bracket,
    /// The unseen ones around what a `macro_rules!` macro has matched.
    None,
}

/// Tokens in brackets.
#[derive(Clone)]
pub struct Group {
    pub(super) delimiter: Delimiter,
    /// The compiler's number for the kind of fragment in unseen brackets, or else 0.
    pub(super) fragment: u32,
    pub(super) stream: TokenStream,
    pub(super) span: Span,
}

impl Group {
    /// Puts brackets around `stream`, at the macro's call.
    pub fn new(delimiter: Delimiter, stream: TokenStream) -> Group {
        Group { delimiter, fragment: 0, stream, span: Span::call_site() }
    }

    /// Its brackets.
    pub fn delimiter(&self) -> Delimiter {
        self.delimiter
    }

    /// What is between them.
    pub fn stream(&self) -> TokenStream {
        self.stream.clone()
    }

    /// The span of the opening bracket.
    pub fn span_open(&self) -> Span {
        self.span.with_part(FIRST_BYTE)
    }

    /// The span of the closing bracket.
    pub fn span_close(&self) -> Span {
        self.span.with_part(LAST_BYTE)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&TokenStream::from(TokenTree::Group(self.clone())), f)
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("delimiter", &self.delimiter)
            .field("stream", &self.stream)
            .field("span", &self.span)
            .finish()
    }
}
