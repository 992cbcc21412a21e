//! Looks for the edit that would mend a syntax error, by trying edits out.
//!
//! ```text
//! fn area(): f64 {        `:` to `;`       `f64 {` is rejected
//!          ^              `:` to `->`      the parser goes on, so this is suggested
//! ```
//!
//! An LR parser stops at the first terminal that no program could have there, so the mistake is at
//! that terminal or just before it. [`habits`] and [`shapes`] guess at it from the terminals alone,
//! and need not know whether they are in a type, a pattern or an expression: each guess is parsed,
//! and the one that gets furthest wins.

mod declarations;
mod expressions;
mod habits;
mod shapes;
mod trial;

use std::ops::Range;

use base::{Edit, SourceFile, Span, Suggestion};
use query::InputQueries;

use crate::build::Builder;
use crate::terminal::{Located, Terminal};

/// The terminals around a syntax error.
struct Scene<'s> {
    terminals: &'s [Located<'s>],
    file: &'s SourceFile,
    /// The position of the one that was rejected.
    at: usize,
}

/// One way to mend the error.
struct Guess {
    help: &'static str,
    /// From left to right.
    changes: Vec<Change>,
}

/// Puts `text` in place of the terminals at some positions. With none, it goes before that position.
struct Change {
    old: Range<usize>,
    text: String,
}

/// The edit that takes the parser furthest beyond the terminal that it rejected `at` this position.
pub(crate) fn mend(builder: &Builder, at: usize) -> Option<Suggestion> {
    let file = builder.cx.source_file(builder.terminals[at - 1].span.file).ok()?;
    let scene = Scene { terminals: builder.terminals, file: &file, at };

    let mut best: Option<(usize, Guess)> = None;
    let sources = [shapes::guesses, habits::guesses, shapes::misspelt_keywords];
    for guess in sources.into_iter().flat_map(|guesses| guesses(&scene)) {
        if let Some(reach) = trial::reach(builder.cx, &scene, &guess)
            && best.as_ref().is_none_or(|&(furthest, _)| reach > furthest)
        {
            best = Some((reach, guess));
        }
    }

    let (_, guess) = best?;
    Some(Suggestion::likely(guess.help, guess.changes.iter().map(|change| scene.edit(change))))
}

/// The positions of a struct literal whose first field was rejected `at` this one, if parentheses
/// around it mend that.
pub(crate) fn bare_struct_literal(builder: &Builder, at: usize) -> Option<Range<usize>> {
    let file = builder.cx.source_file(builder.terminals[at - 1].span.file).ok()?;
    let scene = Scene { terminals: builder.terminals, file: &file, at };
    if !builder.is_at(at.checked_sub(2)?, "{") {
        return None;
    }

    let guess = Guess { help: "", changes: expressions::struct_in_condition(&scene)? };
    let literal = guess.changes.first()?.old.start..guess.changes.last()?.old.start;
    trial::reach(builder.cx, &scene, &guess).and(Some(literal))
}

impl Change {
    fn replace(old: Range<usize>, text: impl Into<String>) -> Change {
        Change { old, text: text.into() }
    }

    fn insert(position: usize, text: impl Into<String>) -> Change {
        Change::replace(position..position, text)
    }
}

impl Scene<'_> {
    /// What is written for the terminal at `position`. The start terminal is not written.
    fn text(&self, position: usize) -> &str {
        match self.terminals.get(position) {
            Some(located) if position > 0 => self.file.snippet(located.span),
            Some(_) | None => "",
        }
    }

    fn text_of_all(&self, positions: Range<usize>) -> &str {
        if positions.is_empty() { "" } else { self.file.snippet(self.span(positions)) }
    }

    fn span(&self, positions: Range<usize>) -> Span {
        self.terminals[positions.start].span.to(self.terminals[positions.end - 1].span)
    }

    fn is_name(&self, position: usize) -> bool {
        self.terminals.get(position).is_some_and(|it| matches!(it.terminal, Terminal::Name(_)))
    }

    /// Whether nothing at all lies between the terminal at `position` and the one before.
    fn touches_previous(&self, position: usize) -> bool {
        let previous = self.terminals[position - 1].span;
        self.terminals.get(position).is_some_and(|it| it.span.start == previous.end)
    }

    /// The first of `wanted` from `start` on, in the same brackets. Their closing one counts too.
    fn find(&self, start: usize, wanted: &[&str]) -> Option<usize> {
        let mut depth = 0_usize;
        for position in start..self.terminals.len() {
            match self.text(position) {
                text if depth == 0 && wanted.contains(&text) => return Some(position),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    /// The nearest of `wanted` before `end`, in the same brackets. Their opening one counts too.
    fn find_back(&self, end: usize, wanted: &[&str]) -> Option<usize> {
        let mut depth = 0_usize;
        for position in (1..end).rev() {
            match self.text(position) {
                text if depth == 0 && wanted.contains(&text) => return Some(position),
                ")" | "]" | "}" => depth += 1,
                "(" | "[" | "{" => depth = depth.checked_sub(1)?,
                _ => {}
            }
        }
        None
    }

    fn edit(&self, Change { old, text }: &Change) -> Edit {
        let previous = self.terminals[old.start - 1].span;
        let clings_to_previous =
            text.starts_with([' ', ',', ';', ':', ')']) || matches!(text.as_str(), "()" | ">");
        if old.is_empty() {
            return match self.terminals.get(old.start) {
                Some(next) if !clings_to_previous => Edit::before(next.span, text),
                Some(_) | None => Edit::after(previous, text),
            };
        }

        // A word that goes takes the space after it along, and no space is doubled.
        let mut span = self.span(old.clone());
        let is_word = self.text(old.start).starts_with(char::is_alphabetic);
        if is_word && matches!(text.as_str(), "" | "!") && old.end < self.terminals.len() {
            span.end = self.terminals[old.end].span.start;
        }
        if clings_to_previous
            && self.file.snippet(Span { start: previous.end, end: span.start, ..span }) == " "
        {
            span.start = previous.end;
        }
        Edit::replace(span, text)
    }
}
