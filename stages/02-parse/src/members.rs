//! Finds the member of a `mod`, an `impl` or a `trait` that a syntax error is in.
//!
//! ```text
//! impl Stack { fn push(&mut self, item u8) {} fn pop(&mut self) {} }
//!              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
//! ```
//!
//! The parser's own recovery knows nothing of brackets. It would take the `}` of `push` for that
//! of the `impl`, and never find its way again. So the member is cut out, and the rest is parsed anew.

use std::ops::Range;

use crate::terminal::{Located, Terminal};

/// A pair of brackets that is open.
#[derive(Default)]
struct Level {
    /// For braces, the keyword of the item whose body they are.
    body_of: Option<&'static str>,
    /// Where the latest item inside starts, and its keyword.
    start: usize,
    keyword: Option<&'static str>,
}

/// `None` in the body of a function, where the parser recovers at the next statement.
pub(crate) fn member_around(terminals: &[Located], position: usize) -> Option<Range<usize>> {
    let levels = open_levels(terminals.get(..position)?);
    let container = levels.iter().rposition(|level| level.body_of.is_some())?;
    if levels[container].body_of == Some("fn") {
        return None;
    }
    let start = levels[container].start;
    let end = position + length_of_rest(&terminals[position..], levels.len() - container - 1)?;
    (start < end).then_some(start..end)
}

fn open_levels(terminals: &[Located]) -> Vec<Level> {
    let mut outer = Vec::new();
    let mut level = Level::default();
    for (at, located) in terminals.iter().enumerate() {
        let Terminal::Fixed(text) = located.terminal else { continue };
        if matches!(text, "fn" | "mod" | "impl" | "trait") {
            level.keyword.get_or_insert(text);
        } else if matches!(text, "(" | "pub (" | "[" | "{") {
            let body_of = if text == "{" { level.keyword } else { None };
            outer.push(std::mem::replace(
                &mut level,
                Level { body_of, start: at + 1, keyword: None },
            ));
        } else if matches!(text, ")" | "]" | "}") {
            level = outer.pop().unwrap_or_default();
        }

        if matches!(text, ";" | "}") {
            level.start = at + 1;
            level.keyword = None;
        }
    }
    outer.push(level);
    outer
}

/// How many of `terminals` finish a member, in which `depth` brackets are open.
fn length_of_rest(terminals: &[Located], mut depth: usize) -> Option<usize> {
    let is_semicolon =
        |at: usize| matches!(terminals.get(at).map(|it| it.terminal), Some(Terminal::Fixed(";")));
    for (at, located) in terminals.iter().enumerate() {
        let Terminal::Fixed(text) = located.terminal else { continue };
        match (text, depth) {
            (";", 0) => return Some(at + 1),
            // This closes the container.
            ("}", 0) => return Some(at),
            ("}", 1) if !is_semicolon(at + 1) => return Some(at + 1),
            ("(" | "pub (" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}
