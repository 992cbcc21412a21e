//! Places in the source, and what the compiler has to say about them.

use std::fmt;
use std::sync::Arc;

use base::{SourceFile, Span};
use session::Failure;
use show::ErrorFormat;

/// A stretch of one source file. It displays as `file:line:column`.
#[derive(Clone)]
pub struct Location {
    pub(super) file: Arc<SourceFile>,
    pub(super) span: Span,
}

impl Location {
    /// The file's name, as the compiler was given it or found it.
    pub fn file(&self) -> &str {
        self.file.name.as_str()
    }

    /// The line that it starts on, counted from 1.
    pub fn line(&self) -> u32 {
        self.file.position(self.span.start).line
    }

    /// The column that it starts in, counted from 1 in characters.
    pub fn column(&self) -> u32 {
        self.file.position(self.span.start).column
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        self.file.snippet(self.span)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An error or a warning. It displays as the command line prints it, with the source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub level: Level,
    /// rustc's code for the mistake, such as `E0308`, or the name of a lint.
    pub code: Option<String>,
    /// What is wrong, in one sentence.
    pub message: String,
    /// The place that it is chiefly about.
    pub location: Option<Location>,
    rendered: String,
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// No code is made.
    Error,
    /// The build goes on.
    Warning,
}

impl Diagnostic {
    pub(super) fn new(compiler: &native::Compiler, found: &base::Diagnostic) -> Diagnostic {
        let locate = |label: &base::Label| {
            let span = show::locate(compiler.session(), label.anchor)?.as_span()?;
            Some(Location { file: compiler.session().file(span.file).ok()?, span })
        };
        Diagnostic {
            level: if found.is_error() { Level::Error } else { Level::Warning },
            code: found.code.clone(),
            message: found.message.clone(),
            location: found.labels.first().and_then(locate),
            rendered: show::render(compiler.session(), found, ErrorFormat::Human, false),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rendered.trim_end())
    }
}

/// Why a request was not carried out. It displays as each of its diagnostics.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    exit_status: u8,
}

impl Error {
    /// The errors in the program, and last the reason for stopping.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What the command line would exit with: 1 for an error in the program or its surroundings,
    /// 2 for a request that makes no sense, and 101 for a panic in cutaway or in a callback.
    pub fn exit_status(&self) -> u8 {
        self.exit_status
    }

    pub(super) fn new(
        compiler: &native::Compiler,
        mut diagnostics: Vec<Diagnostic>,
        failure: &Failure,
    ) -> Error {
        diagnostics.retain(|found| found.level == Level::Error);
        diagnostics.push(Diagnostic::new(compiler, failure.diagnostic()));
        Error { diagnostics, exit_status: failure.exit_status() }
    }

    pub(super) fn usage(message: &str) -> Error {
        let rendered = format!("error: {message}");
        let message = message.trim_end().to_owned();
        let only =
            Diagnostic { level: Level::Error, code: None, message, location: None, rendered };
        Error { diagnostics: vec![only], exit_status: 2 }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&each.join("\n\n"))
    }
}

impl std::error::Error for Error {}
