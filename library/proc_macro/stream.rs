//! A sequence of token trees.

use super::{Group, Ident, Literal, Punct, TokenTree, server};
use crate::error::Error;
use crate::rc::Rc;
use crate::str::FromStr;
use crate::vec::{self, Vec};
use crate::{fmt, iter};

/// What a macro takes and gives. A clone shares the trees until one of the two is changed.
#[derive(Clone, Default)]
pub struct TokenStream {
    pub(super) trees: Rc<Vec<TokenTree>>,
}

impl TokenStream {
    /// A stream with no tokens.
    pub fn new() -> TokenStream {
        TokenStream::default()
    }

    /// Whether it has no tokens.
    pub fn is_empty(&self) -> bool {
        self.trees.is_empty()
    }
}

/// The text is not a sequence of tokens with matching brackets.
#[derive(Debug)]
#[non_exhaustive]
pub struct LexError;

impl fmt::Display for LexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this text cannot be read as tokens")
    }
}

impl Error for LexError {}

/// Each token gets the span of the macro's call.
impl FromStr for TokenStream {
    type Err = LexError;

    fn from_str(text: &str) -> Result<TokenStream, LexError> {
        server::lex(text).ok_or(LexError)
    }
}

impl fmt::Display for TokenStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { Ok(()) } else { f.write_str(&server::stringify(self)) }
    }
}

impl fmt::Debug for TokenStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenStream ")?;
        f.debug_list().entries(self.trees.iter()).finish()
    }
}

impl From<TokenTree> for TokenStream {
    fn from(tree: TokenTree) -> TokenStream {
        iter::once(tree).collect()
    }
}

impl FromIterator<TokenTree> for TokenStream {
    fn from_iter<I: IntoIterator<Item = TokenTree>>(trees: I) -> TokenStream {
        TokenStream { trees: Rc::new(trees.into_iter().collect()) }
    }
}

impl FromIterator<TokenStream> for TokenStream {
    fn from_iter<I: IntoIterator<Item = TokenStream>>(streams: I) -> TokenStream {
        let mut whole = TokenStream::new();
        whole.extend(streams);
        whole
    }
}

impl Extend<TokenStream> for TokenStream {
    fn extend<I: IntoIterator<Item = TokenStream>>(&mut self, streams: I) {
        for stream in streams {
            Rc::make_mut(&mut self.trees).append(&mut Rc::unwrap_or_clone(stream.trees));
        }
    }
}

macro_rules! extend_by {
    ($($Tree:ty),*) => {$(
        impl Extend<$Tree> for TokenStream {
            fn extend<I: IntoIterator<Item = $Tree>>(&mut self, trees: I) {
                Rc::make_mut(&mut self.trees).extend(trees.into_iter().map(TokenTree::from));
            }
        }
    )*};
}

extend_by!(TokenTree, Group, Ident, Literal, Punct);

/// The trees of a stream. It does not go into groups.
#[derive(Clone)]
pub struct IntoIter(vec::IntoIter<TokenTree>);

impl Iterator for IntoIter {
    type Item = TokenTree;

    fn next(&mut self) -> Option<TokenTree> {
        let mut tree = self.0.next()?;
        // As in Rust, a `$x:expr` that a macro has taken out of its stream is only its tokens.
        if let TokenTree::Group(group) = &mut tree {
            group.fragment = 0;
        }
        Some(tree)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl IntoIterator for TokenStream {
    type Item = TokenTree;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(Rc::unwrap_or_clone(self.trees).into_iter())
    }
}
