//! Errors and warnings, with what it takes to go to one and explain it.

use base::{Anchor, Diagnostic, Span, StageId};
use session::Session;
use show::View;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub diagnostic: Diagnostic,
    /// The stage that found it, unless the driver did.
    pub finder: Option<StageId>,
    /// The line that it is about, if it is about one.
    pub line: Option<SourceLine>,
    /// What it says of each place, in the order of the source.
    pub labels: Vec<(SourceLine, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    pub number: u32,
    pub span: Span,
}

impl Problem {
    /// The view of the stage that found it. A lint has none.
    pub fn view(&self) -> Option<View> {
        View::of_stage(self.finder?)
    }

    pub fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }
}

pub(super) fn locate_all(session: &Session, diagnostics: Vec<Diagnostic>) -> Vec<Problem> {
    let finders = session.finders();
    let locate = |diagnostic: Diagnostic| Problem {
        finder: finders.get(&diagnostic).copied(),
        line: diagnostic.labels.first().and_then(|primary| line_at(session, primary.anchor)),
        labels: labels(session, &diagnostic),
        diagnostic,
    };
    diagnostics.into_iter().map(locate).collect()
}

fn labels(session: &Session, diagnostic: &Diagnostic) -> Vec<(SourceLine, String)> {
    let mut labels = Vec::new();
    for label in diagnostic.labels.iter().filter(|label| !label.text.is_empty()) {
        if let Some(line) = line_at(session, label.anchor) {
            labels.push((line, label.text.clone()));
        }
    }
    labels.sort_by_key(|(line, _)| (line.span.file.as_str(), line.number));
    labels
}

fn line_at(session: &Session, anchor: Anchor) -> Option<SourceLine> {
    line_around(session, show::locate(session, anchor)?.as_span()?)
}

/// The line on which `span` starts. The very end of a file counts as its last line.
pub(super) fn line_around(session: &Session, span: Span) -> Option<SourceLine> {
    let file = session.file(span.file).ok()?;
    let last_byte = file.text.len().saturating_sub(1) as u32;
    let number = file.position(span.start.min(last_byte)).line;
    Some(SourceLine { number, span: file.line_span(number)? })
}
