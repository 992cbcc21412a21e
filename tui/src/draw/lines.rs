//! Turns one line of a listing into styled text.

use std::ops::Range;

use base::listing::{Line, Segment};
use base::{Class, Outcome};
use ratatui::style::Style;
use ratatui::text::Span;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_width::UnicodeWidthStr;

use crate::Theme;
use crate::selection::Selection;
use crate::text::{short_symbol, visible};
use crate::theme::Role;

/// What decides how text looks, besides its class.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub theme: Theme,
    pub selection: Option<Selection>,
    pub search: &'a str,
}

/// Each segment with its text as it is drawn, after one of indentation that has no segment.
pub(super) fn pieces(line: &Line, shows_hashes: bool) -> Vec<(Option<&Segment>, String)> {
    let mut column = 0;
    let texts = line.segments.iter().map(|segment| {
        let is_symbol = !shows_hashes && segment.class != Class::Literal;
        let short = short_symbol(&segment.text).filter(|_| is_symbol);
        let text = visible(short.as_ref().unwrap_or(&segment.text), column);
        column += text.width();
        (Some(segment), text)
    });
    [(None, "  ".repeat(line.depth as usize))].into_iter().chain(texts).collect()
}

impl Brush<'_> {
    pub fn paint(self, role: Role, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.theme.style(role))
    }

    /// `partner` is the line that this one replaces or is replaced by.
    pub fn line(
        self,
        line: &Line,
        partner: Option<&Line>,
        shows_hashes: bool,
    ) -> Vec<Span<'static>> {
        let joined =
            |line| pieces(line, shows_hashes).into_iter().map(|it| it.1).collect::<String>();
        let text = joined(line);
        let mut overlays = Vec::new();
        if let (Some(change), Some(partner)) = (line.change, partner) {
            let words = changed_words(&text, &joined(partner));
            overlays.extend(words.into_iter().map(|range| (range, Role::ChangedWord(change))));
        }
        if !self.search.is_empty() {
            let (text, search) = (text.to_ascii_lowercase(), self.search.to_ascii_lowercase());
            overlays.extend(
                text.match_indices(&search).map(|(at, it)| (at..at + it.len(), Role::Match)),
            );
        }
        let (mut spans, mut offset) = (Vec::<Span>::new(), 0);
        for (segment, piece) in pieces(line, shows_hashes) {
            let plain = segment.map_or(Style::new(), |segment| self.style_of(line, segment));
            for character in piece.chars() {
                let over = overlays.iter().filter(|(range, _)| range.contains(&offset));
                let style =
                    over.fold(plain, |style, &(_, role)| style.patch(self.theme.style(role)));
                match spans.last_mut().filter(|last| last.style == style) {
                    Some(last) => last.content.to_mut().push(character),
                    None => spans.push(Span::styled(character.to_string(), style)),
                }
                offset += character.len_utf8();
            }
        }
        spans
    }

    fn style_of(self, line: &Line, segment: &Segment) -> Style {
        let is_outcome =
            |it: &Outcome| segment.class == Class::Label && segment.text.trim() == it.word();
        let outcome = line.reasons.first().map(|reason| reason.outcome).filter(is_outcome);
        let role = outcome.map(Role::Outcome).or(line.change.map(Role::ChangedLine));
        let style = self.theme.style(role.unwrap_or(Role::Text(segment.class)));
        let is_selected = self.selection.zip(segment.anchor).is_some_and(|(it, at)| it.covers(at));
        // In a diff the changes are the news, and the margin is enough to show the selection.
        match is_selected && line.change.is_none() {
            true => style.patch(self.theme.style(Role::Selected)),
            false => style,
        }
    }
}

/// The bytes of `text` that `other` does not have. None if the two have too little in common for
/// that to help.
fn changed_words(text: &str, other: &str) -> Vec<Range<usize>> {
    let (own, others) = (words(text), words(other));
    let offset = |word: usize| own[..word].iter().map(|word| word.len()).sum::<usize>();
    let edits = capture_diff_slices(Algorithm::Myers, &own, &others);
    let changed = edits.iter().filter(|edit| edit.tag() != DiffTag::Equal).map(|it| it.old_range());
    let changed: Vec<_> = changed.map(|words| offset(words.start)..offset(words.end)).collect();
    let length: usize = changed.iter().map(Range::len).sum();
    if 3 * length <= 2 * text.trim().len() { changed } else { Vec::new() }
}

/// A run of letters and digits is a word, and so is each other character.
fn words(text: &str) -> Vec<&str> {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|it| !is_letter(it)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(&rest[..end]);
        rest = &rest[end..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_differ_are_marked() {
        let text = "x = Add(a, 10)";
        let marked = changed_words(text, "x = Add(a, b)");
        assert_eq!(marked.into_iter().map(|range| &text[range]).collect::<Vec<_>>(), ["10"]);
        assert!(changed_words("return", "goto -> bb1").is_empty());
    }
}
