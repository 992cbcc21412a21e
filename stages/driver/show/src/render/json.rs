//! The `json` format: the shape that rustc prints, so that editors and test tools can read ours.

use base::{Diagnostic, LineColumn, SourceFile};
use serde_json::{Value, json};

use super::{Place, level_name};

pub(super) fn line(diagnostic: &Diagnostic, places: &[Place], rendered: String) -> String {
    let notes = diagnostic.notes.iter().map(|note| child("note", note));
    let helps = diagnostic.helps.iter().map(|help| child("help", help));
    let object = json!({
        "$message_type": "diagnostic",
        "message": diagnostic.message,
        "code": diagnostic.code.as_ref().map(|code| json!({ "code": code, "explanation": null })),
        "level": level_name(diagnostic.level),
        "spans": places.iter().map(span).collect::<Value>(),
        "children": notes.chain(helps).collect::<Value>(),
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

fn span(Place { file, span, text, is_primary }: &Place) -> Value {
    let start = file.position(span.start);
    let end = file.position(span.end);
    json!({
        "file_name": file.name.as_str(),
        "byte_start": span.start,
        "byte_end": span.end,
        "line_start": start.line,
        "line_end": end.line,
        "column_start": start.column,
        "column_end": end.column,
        "is_primary": is_primary,
        "text": highlighted_lines(file, start, end),
        "label": (!text.is_empty()).then_some(text),
        "suggested_replacement": null,
        "suggestion_applicability": null,
        "expansion": null,
    })
}
