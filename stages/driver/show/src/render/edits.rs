//! Finds the bytes that a suggestion would change, and refuses those that are not the programmer's.

use std::sync::Arc;

use base::{Anchor, Edge, Edit, SourceFile, Span, Suggestion};
use query::InputQueries;

use super::Renderer;

/// A suggestion whose edits have been found.
pub(super) struct Fix<'a> {
    pub suggestion: &'a Suggestion,
    pub file: Arc<SourceFile>,
    /// In the order of the text. No two touch.
    pub replacements: Vec<Replacement>,
}

pub(super) struct Replacement {
    pub span: Span,
    pub text: String,
}

impl Renderer<'_> {
    /// `None` unless every edit can be made, and all in one file.
    pub(super) fn fix<'a>(&self, suggestion: &'a Suggestion) -> Option<Fix<'a>> {
        let mut edits = Vec::new();
        for edit in &suggestion.edits {
            edits.push((self.span_of_edit(edit)?, &edit.text));
        }
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let file = self.cx.source_file(edits.first()?.0.file).ok()?;

        let mut replacements: Vec<Replacement> = Vec::new();
        for (span, text) in edits {
            let is_in_text = file.text.get(span.start as usize..span.end as usize).is_some();
            if span.file != file.name || !is_in_text {
                return None;
            }
            let text = indented(&file, span, text);
            match replacements.last_mut() {
                Some(last) if last.span.end > span.start => return None,
                // A tool could not tell which of two edits at one place comes first.
                Some(last) if last.span.end == span.start => {
                    last.span.end = span.end;
                    last.text += &text;
                }
                Some(_) | None => replacements.push(Replacement { span, text }),
            }
        }
        Some(Fix { suggestion, file, replacements })
    }

    fn span_of_edit(&self, edit: &Edit) -> Option<Span> {
        let from = self.point(edit.from)?;
        let to = self.point(edit.to)?;
        (from.file == to.file && from.start <= to.start).then(|| from.to(to))
    }

    /// The empty span at an edge, unless that is in another crate or in the body of a macro.
    fn point(&self, edge: Edge) -> Option<Span> {
        if let Anchor::Origin(origin) = edge.anchor()
            && !self.cx.is_local(origin.node.owner)
        {
            return None;
        }
        let span = (self.span_of)(edge.anchor()).filter(|span| span.expansion().is_none())?;
        Some(match edge {
            Edge::Start(_) => Span { end: span.start, ..span },
            Edge::End(_) => Span { start: span.end, ..span },
        })
    }
}

/// Gives each new line of `text` the indentation of the line that `at` is on.
fn indented(file: &SourceFile, at: Span, text: &str) -> String {
    let line = file.line_span(file.position(at.start).line).map_or("", |line| file.snippet(line));
    let indentation = &line[..line.len() - line.trim_start().len()];
    let text = text.replace('\n', &format!("\n{indentation}"));
    text.replace(&format!("\n{indentation}\n"), "\n\n")
}
