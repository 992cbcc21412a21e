//! Where the viewer opens: inside `main`, or else at the first error.
//!
//! The first frame waits for neither. The viewer starts on the first line of code, moves to `main`
//! as the source arrives, and to an error once the program has been checked. It does not move away
//! from a line or a stage that the reader has named, nor once they have begun to use it.

use base::{Span, Symbol};
use native::{Compiler, Config};
use session::Failure;
use show::View;

use super::{Viewer, error};
use crate::Theme;
use crate::backstage::Problem;
use crate::selection::Selection;

/// Where the viewer opens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// By default, the root of the crate.
    pub file: Option<Symbol>,
    /// Counted from 1. By default, that of the first error, or else the first inside `main`.
    pub line: Option<u32>,
    /// By default, the first. But with no line either, the one that found the first error.
    pub stage: Option<View>,
    pub theme: Theme,
    pub syntax: show::Syntax,
}

/// The moves that the viewer has yet to make by itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Opening {
    seeks_main: bool,
    seeks_error: bool,
    /// An error in another file than this is not sought.
    file: Option<Symbol>,
    may_change_stage: bool,
}

impl Opening {
    pub fn of(start: Start) -> Opening {
        Opening {
            seeks_main: start.line.is_none(),
            seeks_error: start.line.is_none(),
            file: start.file,
            may_change_stage: start.stage.is_none(),
        }
    }
}

impl Viewer {
    /// Called when the source has come, with the line at which to begin reading it.
    pub(super) fn open_at_beginning(&mut self, beginning: Option<Span>) {
        if std::mem::take(&mut self.pending.opening.seeks_main)
            && let Some(line) = beginning
        {
            self.select(Selection::Line(line));
        }
    }

    /// Called when the program has been checked. Says whether the viewer has moved.
    pub(super) fn open_at_first_error(&mut self) -> bool {
        let opening = std::mem::take(&mut self.pending.opening);
        if !opening.seeks_error {
            return false;
        }
        let is_sought = |error: &&Problem| match (opening.file, error.line) {
            (Some(file), Some(line)) => line.span.file == file,
            (None, _) | (_, None) => true,
        };
        let Some(first) = self.outline.errors().find(is_sought).cloned() else { return false };

        if opening.may_change_stage {
            self.go_to_stage_of(&first);
        }
        self.explain(first);
        true
    }
}

/// The line that was asked for, or else the first that is neither blank nor a comment.
pub(super) fn first_line(config: &Config, start: Start) -> Result<Span, Failure> {
    // Reading a file takes no other crate.
    let reader = Compiler::new(Config { externs: Vec::new(), ..config.clone() });
    let source = reader.session().file(start.file.unwrap_or(Symbol::new(&config.input)))?;
    let is_code = |line: &str| !line.trim().is_empty() && !line.starts_with("//");
    let first_code = source.text.lines().position(is_code).unwrap_or(0) as u32 + 1;
    let line = start.line.unwrap_or(first_code);

    // An empty file still has a line 1.
    let last = source.text.lines().count().max(1);
    match source.line_span(line) {
        Some(span) if line as usize <= last => Ok(span),
        _ => Err(Failure::Usage(error(format!(
            "`{}` has no line {line}: its last is {last}",
            source.name
        )))),
    }
}
