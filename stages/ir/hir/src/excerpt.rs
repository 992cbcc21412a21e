//! A piece of the source, short enough to quote in a sentence.

use base::{HirId, Origin, Part, Span};
use query::{Cx, InputQueries};

use crate::HirLookups;
use crate::editing::text_at;

/// In characters.
const LONGEST: usize = 48;

/// The text at `span`, on one line, and cut off with `…` if it is long.
pub fn excerpt(cx: &Cx, span: Span) -> String {
    let Ok(file) = cx.source_file(span.file) else { return "…".to_owned() };
    let text = on_one_line(file.snippet(span));
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The same for a node. `None` if it is written in no one place.
pub fn excerpt_of(cx: &Cx, node: HirId) -> Option<String> {
    let whole = cx.span_of(node.into())?;
    let name = cx.span_of(node.part(Part::Name).into())?;
    if is_pieced_together(cx, whole, name) {
        return None;
    }

    // All the calls of a long chain start alike, so each goes by its own end.
    let text = excerpt(cx, whole);
    let before = on_one_line(&text_at(cx, Span { end: name.start, ..whole }));
    if text.ends_with('…') && before.ends_with('.') && before.len() > LONGEST / 2 {
        return Some(format!("….{}", excerpt(cx, Span { start: name.start, ..whole })));
    }
    Some(text)
}

/// `self.$field` is partly in a macro's body and partly in its call. Its span is that of one part,
/// which then lacks the node's name or operator, or is a mere bracket.
fn is_pieced_together(cx: &Cx, whole: Span, name: Span) -> bool {
    let is_punctuation = || text_at(cx, whole).chars().all(|it| it.is_ascii_punctuation());
    !whole.contains(name) || (whole.expansion().is_some() && is_punctuation())
}

fn on_one_line(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split_whitespace() {
        // A chain of calls that was broken over lines reads better closed up.
        let goes_on = word.starts_with('.') && !word.starts_with("..");
        if !joined.is_empty() && !goes_on {
            joined.push(' ');
        }
        joined += word;
    }
    joined.replace(char::is_control, "?")
}

/// The line that an origin belongs to. For what a macro wrote, that is the line of its call.
pub fn line_of_origin(cx: &Cx, origin: Origin) -> Option<u32> {
    Some(cx.line_of(cx.span_of(origin.into())?.source_call_site()))
}
