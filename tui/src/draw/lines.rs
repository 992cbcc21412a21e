//! Turns one line of a listing into styled text.

use std::ops::Range;

use base::listing::{Line, Segment};
use base::{Anchor, Class, Outcome};
use ratatui::style::Style;
use ratatui::text::Span;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_width::UnicodeWidthStr;

use crate::Theme;
use crate::selection::Selection;
use crate::text::{short_symbol, visible, wrapped};
use crate::theme::Role;

/// No screen could show more levels of indentation, or more characters of one line.
const DEEPEST: u32 = 100;
const LONGEST: usize = 10_000;

const SPACE: Glyph = Glyph { character: ' ', style: Style::new(), anchor: None, is_padding: false };

/// What decides how text looks, besides its class.
#[derive(Clone, Copy)]
pub(super) struct Brush<'a> {
    pub theme: Theme,
    pub selection: Option<Selection>,
    pub search: &'a str,
}

/// One character, as it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub character: char,
    pub style: Style,
    pub anchor: Option<Anchor>,
    /// A space that only lines a comment up with others, and goes if the line is too long.
    is_padding: bool,
}

/// Breaks a line into rows of `width`. What runs over is indented beyond where the line starts.
pub(super) fn wrap(glyphs: &[Glyph], width: usize) -> Vec<Vec<Glyph>> {
    let indent = glyphs.iter().take_while(|glyph| glyph.character == ' ').count();
    let indent = (indent + 4).min(width / 3);
    let fits = glyphs.len() <= width;
    let mut glyphs = glyphs.iter().copied().filter(|glyph| fits || !glyph.is_padding);
    let rows = wrapped(&text_of(glyphs.clone()), width, indent).into_iter().enumerate();
    rows.map(|(number, row)| {
        let space = std::iter::repeat_n(SPACE, if number == 0 { 0 } else { indent });
        space.chain(glyphs.by_ref().take(row.chars().count())).collect()
    })
    .collect()
}

pub(super) fn spans(glyphs: &[Glyph]) -> impl Iterator<Item = Span<'static>> {
    let runs = glyphs.chunk_by(|left, right| left.style == right.style);
    runs.map(|run| Span::styled(text_of(run.iter().copied()), run[0].style))
}

fn text_of(glyphs: impl Iterator<Item = Glyph>) -> String {
    glyphs.map(|glyph| glyph.character).collect()
}

impl Brush<'_> {
    pub fn paint(self, role: Role, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.theme.style(role))
    }

    /// `partner` is the line that this one replaces or is replaced by.
    pub fn line(self, line: &Line, partner: Option<&Line>, shows_hashes: bool) -> Vec<Glyph> {
        let mut glyphs = self.glyphs(line, shows_hashes);
        let text = text_of(glyphs.iter().copied());
        let mut overlays = Vec::new();
        if let (Some(change), Some(partner)) = (line.change, partner) {
            let other = text_of(self.glyphs(partner, shows_hashes).into_iter());
            let words = changed_words(&text, &other).into_iter();
            overlays.extend(words.map(|range| (range, Role::ChangedWord(change))));
        }
        if !self.search.is_empty() {
            let (text, search) = (text.to_ascii_lowercase(), self.search.to_ascii_lowercase());
            let matches = text.match_indices(&search);
            overlays.extend(matches.map(|(at, found)| (at..at + found.len(), Role::Match)));
        }
        for ((offset, _), glyph) in text.char_indices().zip(&mut glyphs) {
            for (_, role) in overlays.iter().filter(|(range, _)| range.contains(&offset)) {
                glyph.style = glyph.style.patch(self.theme.style(*role));
            }
        }
        glyphs
    }

    fn glyphs(self, line: &Line, shows_hashes: bool) -> Vec<Glyph> {
        let (mut glyphs, mut column) = (vec![SPACE; 2 * line.depth.min(DEEPEST) as usize], 0);
        for segment in &line.segments {
            let is_symbol = !shows_hashes && segment.class != Class::Literal;
            let short = short_symbol(&segment.text).filter(|_| is_symbol);
            let text = visible(short.as_ref().unwrap_or(&segment.text), column);
            let (style, anchor) = (self.style_of(line, segment), segment.anchor);
            glyphs.extend(text.chars().map(|character| Glyph {
                character,
                style,
                anchor,
                ..SPACE
            }));
            column += text.width();
            if segment.class == Class::Comment && !text.trim().is_empty() {
                let words = glyphs.len() - text.trim_start().chars().count();
                let code = glyphs[..words].iter().rposition(|glyph| glyph.character != ' ');
                let padding = glyphs[..words].iter_mut().skip(code.map_or(words, |end| end + 3));
                padding.for_each(|glyph| glyph.is_padding = true);
            }
        }
        glyphs.truncate(LONGEST);
        glyphs
    }

    fn style_of(self, line: &Line, segment: &Segment) -> Style {
        let is_outcome =
            |it: &Outcome| segment.class == Class::Label && segment.text.trim() == it.word();
        let outcome = line.reasons.first().map(|reason| reason.outcome).filter(is_outcome);
        let role = outcome.map(Role::Outcome).or(line.change.map(Role::ChangedLine));
        let style = self.theme.style(role.unwrap_or(Role::Text(segment.class)));
        let is_selected = self.selection.zip(segment.anchor).is_some_and(|(it, at)| it.covers(at));
        if is_selected { style.patch(self.theme.style(Role::Selected)) } else { style }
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
