//! Turns one line of a listing into styled text.

use std::ops::Range;

use base::listing::{Line, Segment};
use base::{Anchor, Class};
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

    // The text is wrapped, and each row then takes as many glyphs as it has characters.
    let mut rows = Vec::new();
    for text in wrapped(&text_of(glyphs.clone()), width, indent) {
        let mut row = vec![SPACE; if rows.is_empty() { 0 } else { indent }];
        row.extend(glyphs.by_ref().take(text.chars().count()));
        rows.push(row);
    }
    rows
}

/// Wraps what comes after a line's gutter, and starts each further row with `bars`.
pub(super) fn wrap_beside(bars: &[char], glyphs: &[Glyph], width: usize) -> Vec<Vec<Glyph>> {
    const NARROWEST_TEXT: usize = 8;
    if width < bars.len() + NARROWEST_TEXT || glyphs.len() < bars.len() {
        return wrap(glyphs, width);
    }
    let (gutter, text) = glyphs.split_at(bars.len());
    let in_style_of = |(glyph, &character): (&Glyph, _)| Glyph { character, ..*glyph };
    let continued: Vec<Glyph> = gutter.iter().zip(bars).map(in_style_of).collect();

    let mut rows = Vec::new();
    for piece in wrap(text, width - bars.len()) {
        let start = if rows.is_empty() { gutter } else { &continued };
        rows.push([start, &piece].concat());
    }
    rows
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
            let search = self.search.to_ascii_lowercase();
            for (at, found) in text.to_ascii_lowercase().match_indices(&search) {
                overlays.push((at..at + found.len(), Role::Match));
            }
        }

        for ((offset, _), glyph) in text.char_indices().zip(&mut glyphs) {
            for (_, role) in overlays.iter().filter(|(range, _)| range.contains(&offset)) {
                glyph.style = glyph.style.patch(self.theme.style(*role));
            }
        }
        glyphs
    }

    fn glyphs(self, line: &Line, shows_hashes: bool) -> Vec<Glyph> {
        let mut glyphs = vec![SPACE; 2 * line.depth.min(DEEPEST) as usize];
        let mut column = 0;
        for segment in &line.segments {
            let text = shown_text(segment, column, shows_hashes);
            let look =
                Glyph { style: self.style_of(line, segment), anchor: segment.anchor, ..SPACE };
            glyphs.extend(text.chars().map(|character| Glyph { character, ..look }));
            column += text.width();

            if segment.class == Class::Comment && !text.trim().is_empty() {
                let comment_start = glyphs.len() - text.trim_start().chars().count();
                mark_padding(&mut glyphs[..comment_start]);
            }
        }
        glyphs.truncate(LONGEST);
        glyphs
    }

    fn style_of(self, line: &Line, segment: &Segment) -> Style {
        let style = self.theme.style(role_of(line, segment));
        let is_selected = self.selection.zip(segment.anchor).is_some_and(|(it, at)| it.covers(at));
        if is_selected { style.patch(self.theme.style(Role::Selected)) } else { style }
    }
}

fn role_of(line: &Line, segment: &Segment) -> Role {
    // The word in the margin of a reason has the colour of its outcome.
    if let Some(reason) = line.reasons.first()
        && segment.class == Class::Label
        && segment.text.trim() == reason.outcome.word()
    {
        return Role::Outcome(reason.outcome);
    }
    line.change.map_or(Role::Text(segment.class), Role::ChangedLine)
}

/// A mangled symbol is shortened, unless it is in a string of the program's.
fn shown_text(segment: &Segment, column: usize, shows_hashes: bool) -> String {
    if !shows_hashes
        && segment.class != Class::Literal
        && let Some(short) = short_symbol(&segment.text)
    {
        return visible(&short, column);
    }
    visible(&segment.text, column)
}

/// Of the spaces between code and the comment after it, all but two are padding.
fn mark_padding(before_comment: &mut [Glyph]) {
    let Some(last_of_code) = before_comment.iter().rposition(|glyph| glyph.character != ' ') else {
        return;
    };
    for glyph in before_comment[last_of_code + 1..].iter_mut().skip(2) {
        glyph.is_padding = true;
    }
}

/// The bytes of `text` that `other` does not have. None if the two have too little in common for
/// that to help.
fn changed_words(text: &str, other: &str) -> Vec<Range<usize>> {
    let own = words(text);
    let offset = |word: usize| own[..word].iter().map(|word| word.len()).sum::<usize>();
    let edits = capture_diff_slices(Algorithm::Myers, &own, &words(other));
    let changed = edits.iter().filter(|edit| edit.tag() != DiffTag::Equal).map(|it| it.old_range());
    let changed: Vec<_> = changed.map(|words| offset(words.start)..offset(words.end)).collect();

    let length: usize = changed.iter().map(Range::len).sum();
    if 3 * length <= 2 * text.trim().len() { changed } else { Vec::new() }
}

/// A run of letters and digits is a word, and so is each other character.
fn words(text: &str) -> Vec<&str> {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let mut words = Vec::new();
    let mut rest = text;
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
