//! Turns a [`Diagnostic`] into text for a person or JSON for a tool.
//!
//! A diagnostic points at anchors. Rendering first finds where each one is today, and then draws
//! those places in one of rustc's three formats.

mod json;
mod text;

use std::sync::Arc;

use base::{Anchor, Diagnostic, Expansion, Level, SourceFile, Span};
use query::{Cx, InputQueries};

/// The values of `--error-format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ErrorFormat {
    /// The message above the source lines that it is about.
    #[default]
    Human,
    /// One line: the place and the message.
    Short,
    /// One line of JSON, in rustc's shape.
    Json,
    /// The same, with the short form as its text for a person.
    ShortJson,
}

pub struct Renderer<'a> {
    pub cx: &'a Cx,
    /// Finds the source of an anchor.
    pub span_of: &'a dyn Fn(Anchor) -> Option<Span>,
    pub format: ErrorFormat,
    /// Whether text is coloured with ANSI escapes. In JSON, that is the field `rendered`.
    pub color: bool,
}

/// A label whose place in the source has been found.
struct Place {
    file: Arc<SourceFile>,
    span: Span,
    text: String,
    is_primary: bool,
}

impl Renderer<'_> {
    /// The text to print, with its final newline.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let places = self.places(diagnostic);
        let human = || text::human(diagnostic, &places, self.color);
        let short = || text::short(diagnostic, &places, self.color);
        match self.format {
            ErrorFormat::Human => human(),
            ErrorFormat::Short => short(),
            ErrorFormat::Json => json::line(diagnostic, &places, human()),
            ErrorFormat::ShortJson => json::line(diagnostic, &places, short()),
        }
    }

    fn places(&self, diagnostic: &Diagnostic) -> Vec<Place> {
        let labels = diagnostic.labels.iter().enumerate();
        let mut places: Vec<Place> = labels
            .filter_map(|(position, label)| {
                let span = outside_foreign_macros(self.cx, (self.span_of)(label.anchor)?);
                self.place(label.anchor, span, &label.text, position == 0)
            })
            .collect();
        // A mistake in the body of the user's own macro may show in only one of its calls.
        let primary = places.first().map(|place| place.span);
        if let Some(span) = primary.filter(|span| span.expansion().is_some()) {
            let call = span.source_call_site();
            places.extend(self.place(call.into(), call, "in this macro call", false));
        }
        places
    }

    fn place(&self, anchor: Anchor, span: Span, text: &str, is_primary: bool) -> Option<Place> {
        let file = match anchor {
            Anchor::Origin(origin) => self.cx.source_beside(origin.node.owner, span.file)?,
            Anchor::Span(_) => self.cx.source_file(span.file).ok()?,
        };
        let start = file.text.floor_char_boundary(span.start as usize) as u32;
        let end = file.text.ceil_char_boundary(span.end.max(start) as usize) as u32;
        Some(Place { file, span: Span { start, end, ..span }, text: text.to_owned(), is_primary })
    }
}

/// Nobody can mend `println!` from their own program, so its call stands for its body.
pub(crate) fn outside_foreign_macros(cx: &Cx, span: Span) -> Span {
    // A derive has no body: the code that it writes has the spans of the fields that it is about.
    let is_derive = |by: &Expansion| by.definition_site.start == by.definition_site.end;
    let is_ours =
        |span: &Span| span.expansion().is_none_or(|by| cx.is_local(by.krate) || is_derive(by));
    span.backtrace().find(is_ours).unwrap_or(span)
}

fn level_name(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
    }
}

#[cfg(test)]
mod tests;
