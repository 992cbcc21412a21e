//! The `human` and `short` formats. `annotate-snippets` draws the source and the underlines.

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level as Severity, Patch, Renderer, Snippet,
};
use base::{Diagnostic, IndexMap, Level, Symbol};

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
    let patches = fix
        .replacements
        .iter()
        .map(|new| Patch::new(new.span.start as usize..new.span.end as usize, harmless(&new.text)));
    let source = Snippet::source(&fix.file.text).path(harmless(fix.file.shown_name.as_str()));
    let title = Severity::HELP.secondary_title(harmless(&fix.suggestion.message));
    title.element(source.patches(patches))
}

/// The text of one file, with the places in it underlined.
fn snippet<'a>(places: &[&'a Place]) -> Snippet<'a, Annotation<'a>> {
    let file = &places[0].file;
    let underlines = places.iter().map(|place| {
        let kind = if place.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let label = (!place.text.is_empty()).then(|| harmless(&place.text));
        kind.span(place.span.start as usize..place.span.end as usize).label(label)
    });
    Snippet::source(&file.text).path(harmless(file.shown_name.as_str())).annotations(underlines)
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
