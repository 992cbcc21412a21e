//! The `json` format: the shape that rustc prints, so that editors and test tools can read ours.

use base::{Diagnostic, LineColumn, SourceFile, Span};
use serde_json::{Value, json};

use super::edits::{Fix, Replacement};
use super::{Advice, Place, level_name};

pub(super) fn line(
    diagnostic: &Diagnostic,
    places: &[Place],
    advice: &Advice,
    rendered: String,
) -> String {
    let notes = diagnostic.notes.iter().map(|note| child("note", note));
    let helps = advice.helps.iter().map(|help| child("help", help));
    let fixes = advice.fixes.iter().map(child_with_edits);
    let object = json!({
        "$message_type": "diagnostic",
        "message": diagnostic.message,
        "code": diagnostic.code.as_ref().map(|code| json!({ "code": code, "explanation": null })),
        "level": level_name(diagnostic.level),
        "spans": places.iter().map(labelled_span).collect::<Value>(),
        "children": notes.chain(helps).chain(fixes).collect::<Value>(),
        "rendered": rendered,
    });
    format!("{object}\n")
}

fn child(level: &str, message: &str) -> Value {
    json!({
        "message": message,
        "code": null,
        "level": level,
        "spans": [],
        "children": [],
        "rendered": null,
    })
}

/// A help with a span for each edit, which is where `cargo fix` and editors look.
fn child_with_edits(fix: &Fix) -> Value {
    let edit = |Replacement { span: at, text }: &Replacement| {
        let mut object = span(&fix.file, *at);
        object["suggested_replacement"] = json!(text.replace('\n', fix.file.line_ending()));
        object["suggestion_applicability"] = json!(fix.suggestion.applicability);
        object
    };
    let mut help = child("help", &fix.suggestion.message);
    help["spans"] = fix.replacements.iter().map(edit).collect();
    help
}

/// Each line that a span touches, with the columns of it that the span covers.
fn highlighted_lines(file: &SourceFile, start: LineColumn, end: LineColumn) -> Value {
    let lines = (start.line..=end.line).map(|line| {
        let text = file.line_span(line).map_or("", |span| file.snippet(span));
        let past_the_end = text.chars().count() as u32 + 1;
        json!({
            "text": text,
            "highlight_start": if line == start.line { start.column } else { 1 },
            "highlight_end": if line == end.line { end.column } else { past_the_end },
        })
    });
    lines.collect()
}

fn labelled_span(place: &Place) -> Value {
    let mut object = span(&place.file, place.span);
    object["is_primary"] = json!(place.is_primary);
    if !place.text.is_empty() {
        object["label"] = json!(place.text);
    }
    object
}

fn span(file: &SourceFile, span: Span) -> Value {
    let start = file.position(span.start);
    let end = file.position(span.end);
    json!({
        "file_name": file.shown_name.as_str(),
        "byte_start": file.offset_on_disk(span.start),
        "byte_end": file.offset_on_disk(span.end),
        "line_start": start.line,
        "line_end": end.line,
        "column_start": start.column,
        "column_end": end.column,
        "is_primary": true,
        "text": highlighted_lines(file, start, end),
        "label": null,
        "suggested_replacement": null,
        "suggestion_applicability": null,
        "expansion": null,
    })
}
