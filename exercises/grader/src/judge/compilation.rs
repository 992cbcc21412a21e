//! Reads what a compiler said of a program, from the lines of `--error-format=json`.

use serde::Deserialize;

use super::trial::FILE;
use crate::case::Reports;
use crate::limits::Finished;

pub struct Compilation {
    pub reports: Reports,
    pub is_refused: bool,
    /// To show beside a mismatch. They are never judged.
    pub messages: String,
}

/// The parts of rustc's format that matter here.
#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u64,
    is_primary: bool,
}

impl Compilation {
    /// Of the warnings, only those of `lint` count.
    pub fn read(finished: &Finished, lint: Option<&str>) -> Compilation {
        let mut reports = Reports::new();
        let mut messages = String::new();
        // A student's code may print lines of its own, which are not JSON.
        for diagnostic in finished.stderr.lines().flat_map(serde_json::from_str::<Diagnostic>) {
            let Some(mark) = diagnostic.mark(lint) else { continue };
            match diagnostic.line() {
                Some(line) => {
                    reports.insert((line, mark.to_owned()));
                    messages += &format!("\n{}", diagnostic.message);
                }
                // An error of the linker's has no line, and what the linker said is its note.
                None if messages.is_empty() => messages = diagnostic.message_and_note(),
                // The last error only counts the others.
                None => {}
            }
        }
        Compilation { reports, is_refused: finished.ending != Ok(0), messages }
    }
}

impl Diagnostic {
    /// What would follow `//~` on a line that is to get this, if it is one that is judged.
    fn mark(&self, lint: Option<&str>) -> Option<&str> {
        let code = self.code.as_ref().map(|code| code.code.as_str());
        if self.level == "error" {
            // A lint that is denied has its name for a code.
            Some(code.filter(|code| code.starts_with('E')).unwrap_or("error"))
        } else if code.is_some() && code == lint {
            Some("warning")
        } else {
            None
        }
    }

    fn line(&self) -> Option<u64> {
        let span = self.spans.iter().find(|span| span.is_primary && span.file_name == FILE)?;
        Some(span.line_start)
    }

    fn message_and_note(&self) -> String {
        match self.children.first() {
            Some(note) => format!("\n{}\n{}", self.message, note.message),
            None => format!("\n{}", self.message),
        }
    }
}
