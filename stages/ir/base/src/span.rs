//! Where a token was written, and which macro calls brought it to where it is.

use serde::{Deserialize, Serialize};

use crate::{DefId, Edition, Interned, Symbol, internable};

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: Symbol,
    pub start: u32,
    pub end: u32,
    #[serde(default)]
    pub context: SyntaxContext,
}

/// The marks on a token: one for each macro *body* that it was copied out of, the latest first.
/// A macro's arguments get no mark, which is how hygiene tells the two apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SyntaxContext(Option<Interned<Mark>>);

/// The latest mark on a token, and the ones it had before.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    pub expansion: Interned<Expansion>,
    pub earlier: SyntaxContext,
}

/// One call of a macro.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expansion {
    /// Tells apart calls that look the same.
    pub number: u32,
    pub macro_name: Symbol,
    pub call_site: Span,
    pub definition_site: Span,
    /// The crate that defines the macro: what `$crate` means in its body.
    pub krate: DefId,
    pub edition: Edition,
    /// Hygiene looks through this mark. A procedural macro writes most of its tokens with such a one.
    pub is_transparent: bool,
}

internable!(Mark, Expansion);

impl SyntaxContext {
    /// The context of a token that no macro produced.
    pub const ROOT: SyntaxContext = SyntaxContext(None);

    pub fn marked(self, expansion: Interned<Expansion>) -> SyntaxContext {
        SyntaxContext(Some(Interned::new(Mark { expansion, earlier: self })))
    }

    /// Only the marks that tell one variable from another of the same name.
    pub fn for_hygiene(self) -> SyntaxContext {
        let Some(Mark { expansion, earlier }) = self.latest_mark() else { return self };
        let opaque = earlier.for_hygiene();
        if expansion.is_transparent {
            opaque
        } else if opaque == *earlier {
            self
        } else {
            opaque.marked(*expansion)
        }
    }

    pub fn latest_mark(self) -> Option<&'static Mark> {
        self.0.map(Interned::get)
    }
}

impl Span {
    pub fn new(file: Symbol, start: u32, end: u32) -> Span {
        Span { file, start, end, context: SyntaxContext::ROOT }
    }

    /// The macro call that produced this span, if one did.
    pub fn expansion(self) -> Option<&'static Expansion> {
        self.context.latest_mark().map(|mark| mark.expansion.get())
    }

    /// Whether this was copied out of the body of a standard macro. Its arguments do not count.
    pub fn is_from_library_macro(self) -> bool {
        self.expansion().is_some_and(|expansion| expansion.krate == DefId::library())
    }

    /// This span, the macro call that produced it, the call that produced that call, and so on.
    pub fn backtrace(self) -> impl Iterator<Item = Span> {
        std::iter::successors(Some(self), |span| Some(span.expansion()?.call_site))
    }

    /// The outermost macro call around this span, or the span itself: what the user wrote.
    pub fn source_call_site(self) -> Span {
        self.backtrace().last().unwrap_or(self)
    }

    /// The span from the start of this one to the end of `other`. When a macro's body supplied
    /// one and its arguments the other, no range covers both, and the body's span stands for them.
    pub fn to(self, other: Span) -> Span {
        if self.file == other.file && self.context == other.context {
            Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
        } else if other.backtrace().count() > self.backtrace().count() {
            other
        } else {
            self
        }
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// The `length` bytes that start `offset` bytes into this span. They may go on beyond it.
    pub fn part(self, offset: usize, length: usize) -> Span {
        let start = self.start + offset as u32;
        Span { start, end: start + length as u32, ..self }
    }

    /// The span of the last byte: a block's closing brace.
    pub fn last_byte(self) -> Span {
        Span { start: self.end.saturating_sub(1).max(self.start), ..self }
    }
}
