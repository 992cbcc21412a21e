//! Interned text: identifiers, literals and file names.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Interned, internable};

/// A piece of text that is copied and compared as one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Symbol(Interned<Box<str>>);

internable!(Box<str>);

impl Symbol {
    pub fn new(text: &str) -> Symbol {
        Symbol(Interned::copy_of(text))
    }

    pub fn as_str(self) -> &'static str {
        self.0.get()
    }
}

impl PartialEq<&str> for Symbol {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.as_str())
    }
}
