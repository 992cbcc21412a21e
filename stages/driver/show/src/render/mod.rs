//! Turns a [`Diagnostic`] into text for a person or JSON for a tool.
//!
//! A diagnostic points at anchors. Rendering first finds where each one is today, and then draws
//! those places in one of rustc's three formats.

mod edits;
mod json;
mod text;

use std::sync::Arc;

use base::{Anchor, Class, Diagnostic, Level, Listing, Printer, SourceFile, Span};
use query::{Cx, InputQueries};
use session::Session;

use crate::locate::{blamed_span, locate};
use edits::Fix;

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

/// The text to print for a diagnostic, with its final newline.
pub fn render(
    session: &Session,
    diagnostic: &Diagnostic,
    format: ErrorFormat,
    color: bool,
) -> String {
    let span_of = &|anchor| session.span_of(anchor);
    Renderer { cx: session.cx(), span_of, format, color }.render(diagnostic)
}

/// Diagnostics as the command line prints them, each anchored to the place that it is about.
pub fn diagnostics_listing(session: &Session, diagnostics: &[Diagnostic]) -> Listing {
    let mut listing = Listing::default();
    for diagnostic in diagnostics {
        let text = render(session, diagnostic, ErrorFormat::Human, false);
        let mut out = Printer::default();
        match diagnostic.labels.first().and_then(|label| locate(session, label.anchor)) {
            Some(place) => out.at(place, |out| print_with_heading(out, &text)),
            None => print_with_heading(&mut out, &text),
        }
        listing.append(out.finish());
    }
    listing
}

fn print_with_heading(out: &mut Printer, text: &str) {
    for (number, line) in text.trim_end().lines().enumerate() {
        let class = if number == 0 { Class::Heading } else { Class::Plain };
        out.text(class, line).newline();
    }
}

struct Renderer<'a> {
    cx: &'a Cx,
    /// Finds the source of an anchor.
    span_of: &'a dyn Fn(Anchor) -> Option<Span>,
    format: ErrorFormat,
    /// Whether text is coloured with ANSI escapes. In JSON, that is the field `rendered`.
    color: bool,
}

/// A label whose place in the source has been found.
struct Place {
    file: Arc<SourceFile>,
    span: Span,
    text: String,
    is_primary: bool,
}

/// The helps of a diagnostic: those that are only words, and those with edits.
struct Advice<'a> {
    helps: Vec<&'a str>,
    fixes: Vec<Fix<'a>>,
}

impl Renderer<'_> {
    fn render(&self, diagnostic: &Diagnostic) -> String {
        let places = self.places(diagnostic);
        let advice = self.advice(diagnostic);
        let human = || text::human(diagnostic, &places, &advice, self.color);
        let short = || text::short(diagnostic, &places, self.color);
        match self.format {
            ErrorFormat::Human => human(),
            ErrorFormat::Short => short(),
            ErrorFormat::Json => json::line(diagnostic, &places, &advice, human()),
            ErrorFormat::ShortJson => json::line(diagnostic, &places, &advice, short()),
        }
    }

    /// A suggestion whose edits cannot be made is still worth its words.
    fn advice<'a>(&self, diagnostic: &'a Diagnostic) -> Advice<'a> {
        let helps = diagnostic.helps.iter().map(String::as_str).collect();
        let mut advice = Advice { helps, fixes: Vec::new() };
        for suggestion in &diagnostic.suggestions {
            match self.fix(suggestion) {
                Some(fix) => advice.fixes.push(fix),
                None => advice.helps.push(&suggestion.message),
            }
        }
        advice
    }

    fn places(&self, diagnostic: &Diagnostic) -> Vec<Place> {
        let labels = diagnostic.labels.iter().enumerate();
        let mut places: Vec<Place> = labels
            .filter_map(|(position, label)| {
                let span = blamed_span(self.cx, (self.span_of)(label.anchor)?);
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

fn level_name(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
    }
}

#[cfg(test)]
mod tests;
