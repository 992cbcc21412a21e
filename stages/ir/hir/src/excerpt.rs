//! A piece of the source, short enough to quote in a sentence.

use base::Span;
use query::{Cx, InputQueries};

/// In characters.
const LONGEST: usize = 48;

/// The text at `span`, on one line, and cut off with `…` if it is long.
pub fn excerpt(cx: &Cx, span: Span) -> String {
    let Ok(file) = cx.source_file(span.file) else { return "…".to_owned() };
    let words: Vec<_> = file.snippet(span).split_whitespace().collect();
    // A chain of calls that was broken over lines reads better closed up.
    let text = words.join(" ").replace(") .", ").").replace(char::is_control, "?");
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The number of the line on which `span` starts.
pub fn line_of(cx: &Cx, span: Span) -> u32 {
    cx.source_file(span.file).map_or(0, |file| file.position(span.start).line)
}
