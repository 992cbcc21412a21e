//! Where a token seems to be written, and whose variables its name can mean.

use super::server;
use crate::fmt;
use crate::marker::PhantomData;
use crate::path::PathBuf;
use crate::string::String;

/// A place in the source, with hygiene.
#[derive(Clone, Copy)]
pub struct Span {
    /// The compiler numbers the spans that it hands over. This one gives the position.
    pub(super) place: u32,
    /// This one gives the hygiene.
    pub(super) context: u32,
    pub(super) part: u32,
    /// The numbers mean something only to the thread that talks to the compiler.
    thread: PhantomData<*const ()>,
}

const CALL_SITE: u32 = 0;
const MIXED_SITE: u32 = 1;

const WHOLE: u32 = 0;
pub(super) const FIRST_BYTE: u32 = 1;
pub(super) const LAST_BYTE: u32 = 2;
const START: u32 = 3;
const END: u32 = 4;

impl Span {
    pub(super) fn numbered(number: u32) -> Span {
        Span { place: number, context: number, part: WHOLE, thread: PhantomData }
    }

    pub(super) fn with_part(self, part: u32) -> Span {
        Span { part, ..self }
    }

    /// At the macro's call. A name with this span means what it would if the caller wrote it.
    pub fn call_site() -> Span {
        server::require();
        Span::numbered(CALL_SITE)
    }

    /// At the macro's call, but its variables and labels are the macro's own.
    pub fn mixed_site() -> Span {
        server::require();
        Span::numbered(MIXED_SITE)
    }

    /// This position, with the hygiene of `other`.
    pub fn resolved_at(&self, other: Span) -> Span {
        Span { context: other.context, ..*self }
    }

    /// This hygiene, at the position of `other`.
    pub fn located_at(&self, other: Span) -> Span {
        other.resolved_at(*self)
    }

    /// The empty span just before this one.
    pub fn start(&self) -> Span {
        if self.part == END { *self } else { self.with_part(START) }
    }

    /// The empty span just after this one.
    pub fn end(&self) -> Span {
        if self.part == START { *self } else { self.with_part(END) }
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        server::describe(*self).line
    }

    /// The column in which it starts, counted in characters from 1.
    pub fn column(&self) -> usize {
        server::describe(*self).column
    }

    /// The name of its file, as a message would give it.
    pub fn file(&self) -> String {
        server::describe(*self).file
    }

    /// Its file, if that is on disk.
    pub fn local_file(&self) -> Option<PathBuf> {
        let file = self.file();
        if file.starts_with('<') { None } else { Some(PathBuf::from(file)) }
    }

    /// What is written there, comments and all.
    pub fn source_text(&self) -> Option<String> {
        server::describe(*self).text
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server::Description { file, line, column, .. } = server::describe(*self);
        write!(f, "{file}:{line}:{column}")
    }
}
