//! Names and punctuation.

use super::{Span, TokenTree, server};
use crate::fmt;
use crate::rc::Rc;

/// A name or a keyword.
#[derive(Clone)]
pub struct Ident {
    /// Without its `r#`.
    pub(super) name: Rc<str>,
    pub(super) is_raw: bool,
    pub(super) span: Span,
}

impl Ident {
    /// Panics unless `name` is one word.
    pub fn new(name: &str, span: Span) -> Ident {
        match as_word(name) {
            Some(name) => Ident { name, is_raw: false, span },
            None => panic!("`{name:?}` is not a valid identifier"),
        }
    }

    /// `r#name`. The keywords that can start a path have no such form.
    pub fn new_raw(name: &str, span: Span) -> Ident {
        if matches!(name, "_" | "self" | "Self" | "super" | "crate" | "$crate") {
            panic!("`{name}` cannot be a raw identifier");
        }
        Ident { is_raw: true, ..Ident::new(name, span) }
    }
}

/// Which letters beyond ASCII may be in a name, and how they are spelled there, the lexer knows.
fn as_word(text: &str) -> Option<Rc<str>> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if text.is_ascii() {
        let is_word = !text.as_bytes().first()?.is_ascii_digit() && text.bytes().all(is_plain);
        return (is_word || text == "$crate").then(|| Rc::from(text));
    }
    if text.bytes().any(|byte| byte.is_ascii() && !is_plain(byte)) {
        return None;
    }
    match &server::lex(text)?.trees[..] {
        [TokenTree::Ident(word)] => Some(word.name.clone()),
        _ => None,
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_raw {
            f.write_str("r#")?;
        }
        fmt::Display::fmt(&self.name, f)
    }
}

impl fmt::Debug for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ident").field("ident", &self.to_string()).field("span", &self.span).finish()
    }
}

/// Whether a character of punctuation makes one operator with the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// It does, as the `+` of `+=`. So does the `'` of a lifetime, with its name.
    Joint,
    /// It does not.
    Alone,
}

/// One character of an operator.
#[derive(Clone)]
pub struct Punct {
    pub(super) character: char,
    pub(super) spacing: Spacing,
    pub(super) span: Span,
}

impl Punct {
    /// Panics unless `character` is punctuation in Rust.
    pub fn new(character: char, spacing: Spacing) -> Punct {
        if !"!#$%&'*+,-./:;<=>?@^|~".contains(character) {
            panic!("unsupported character `{character:?}`");
        }
        Punct { character, spacing, span: Span::call_site() }
    }

    /// The character.
    pub fn as_char(&self) -> char {
        self.character
    }

    /// Whether it joins the next.
    pub fn spacing(&self) -> Spacing {
        self.spacing
    }
}

impl PartialEq<char> for Punct {
    fn eq(&self, other: &char) -> bool {
        self.character == *other
    }
}

impl PartialEq<Punct> for char {
    fn eq(&self, other: &Punct) -> bool {
        *self == other.character
    }
}

impl fmt::Display for Punct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.character)
    }
}

impl fmt::Debug for Punct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Punct")
            .field("ch", &self.character)
            .field("spacing", &self.spacing)
            .field("span", &self.span)
            .finish()
    }
}
