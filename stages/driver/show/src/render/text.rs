//! The `human` and `short` formats. `annotate-snippets` draws the source and the underlines.

use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level as Severity, Patch, Renderer, Snippet,
};
use base::{Diagnostic, IndexMap, Level, SourceFile, Span, Symbol};

use super::edits::Fix;
use super::{Advice, Place};

pub(super) fn human(
    diagnostic: &Diagnostic,
    places: &[Place],
    advice: &Advice,
    color: bool,
) -> String {
    let mut by_file: IndexMap<Symbol, Vec<&Place>> = IndexMap::default();
    for place in places {
        by_file.entry(place.file.name).or_default().push(place);
    }
    let snippets = by_file.values().map(|places| snippet(places));
    let notes = diagnostic.notes.iter().map(|note| Severity::NOTE.message(harmless(note)));
    let helps = advice.helps.iter().map(|help| Severity::HELP.message(harmless(help)));
    let report = title(diagnostic).elements(snippets).elements(notes).elements(helps);

    let mut groups = vec![report];
    groups.extend(advice.fixes.iter().map(edited_lines));
    renderer(color).render(&groups) + "\n\n"
}

/// A help, above the lines as they would be after its edits.
fn edited_lines<'a>(fix: &'a Fix) -> Group<'a> {
    let excerpt = Excerpt::around(&fix.file, fix.replacements.iter().map(|new| new.span));
    let patches =
        fix.replacements.iter().map(|new| Patch::new(excerpt.range(new.span), harmless(&new.text)));
    let title = Severity::HELP.secondary_title(harmless(&fix.suggestion.message));
    title.element(excerpt.snippet().patches(patches))
}

/// The text of one file, with the places in it underlined.
fn snippet<'a>(places: &[&'a Place]) -> Snippet<'a, Annotation<'a>> {
    let excerpt = Excerpt::around(&places[0].file, places.iter().map(|place| place.span));
    let underlines = places.iter().map(|place| {
        let kind = if place.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let label = (!place.text.is_empty()).then(|| harmless(&place.text));
        kind.span(excerpt.range(place.span)).label(label)
    });
    excerpt.snippet().annotations(underlines)
}

/// The lines of a file that some spans are on, and one more at each end. To draw from the whole file
/// would be to read it all again for each diagnostic.
struct Excerpt<'a> {
    file: &'a SourceFile,
    first_line: u32,
    bytes: Range<usize>,
}

impl<'a> Excerpt<'a> {
    fn around(file: &'a SourceFile, spans: impl Iterator<Item = Span>) -> Excerpt<'a> {
        let ends = spans.flat_map(|span| [span.start, span.end]);
        let lines: Vec<u32> = ends.map(|offset| file.position(offset).line).collect();
        let first_line = lines.iter().min().map_or(1, |&first| first.max(2) - 1);
        let last_line = lines.iter().max().map_or(1, |&last| last + 1);

        let start_of = |line| file.line_span(line).map_or(file.text.len(), |it| it.start as usize);
        Excerpt { file, first_line, bytes: start_of(first_line)..start_of(last_line + 1) }
    }

    /// Where a span of the file is in the excerpt.
    fn range(&self, span: Span) -> Range<usize> {
        span.start as usize - self.bytes.start..span.end as usize - self.bytes.start
    }

    fn snippet<T: Clone>(&self) -> Snippet<'a, T> {
        Snippet::source(&self.file.text[self.bytes.clone()])
            .line_start(self.first_line as usize)
            .path(harmless(self.file.shown_name.as_str()))
    }
}

pub(super) fn short(diagnostic: &Diagnostic, places: &[Place], color: bool) -> String {
    let title = renderer(color).render(&[title(diagnostic)]);
    let Some(Place { file, span, text, .. }) = places.first() else { return title + "\n" };
    let at = file.position(span.start);
    let label = if text.is_empty() { String::new() } else { format!(": {}", harmless(text)) };
    format!("{}:{}:{}: {title}{label}\n", harmless(file.shown_name.as_str()), at.line, at.column)
}

fn title(diagnostic: &Diagnostic) -> Group<'_> {
    let severity = match diagnostic.level {
        Level::Error => Severity::ERROR,
        Level::Warning => Severity::WARNING,
    };
    let title = severity.primary_title(harmless(&diagnostic.message));
    Group::with_title(match &diagnostic.code {
        Some(code) => title.id(code),
        None => title,
    })
}

fn renderer(color: bool) -> Renderer {
    if color { Renderer::styled() } else { Renderer::plain() }
}

/// A message may quote the program, and an escape character in it must not reach the terminal.
fn harmless(text: &str) -> String {
    let mut visible = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            visible.extend(character.escape_debug());
        } else {
            visible.push(character);
        }
    }
    visible
}
