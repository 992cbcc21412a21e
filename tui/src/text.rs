//! Text on its way to the screen: made harmless, measured, shortened and wrapped.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const TAB_WIDTH: usize = 4;

/// `text` as it is drawn from `column` on. A tab becomes spaces, and a character that would
/// command the terminal or reorder the line becomes its escape.
pub(crate) fn visible(text: &str, mut column: usize) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let start = shown.len();
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\t' => shown += &" ".repeat(TAB_WIDTH - column % TAB_WIDTH),
            _ if character.is_control() || reorders => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
        column += shown[start..].width();
    }
    shown
}

/// A mangled symbol without its hash, and without its middle if it is long.
pub(crate) fn short_symbol(text: &str) -> Option<String> {
    const LONGEST: usize = 32;
    // A symbol is `_ZN`, its path, `17h`, a hash of 16 digits, and `E`.
    let start = text.find("_ZN")?;
    let hash = text.rfind("17h")?;
    let before = &text[..start];
    let path = text.get(start..hash)?;
    let after = text.get(hash + "17h".len() + 16..)?;

    if path.len() <= LONGEST {
        return Some(format!("{before}{path}…{after}"));
    }
    let end_of_path = path.get(path.len() - LONGEST / 2..)?;
    Some(format!("{before}_ZN…{end_of_path}…{after}"))
}

/// Breaks at spaces, and inside a word only if it is longer than a row. The rows after the first
/// leave room for `indent`. No character is lost, so a row may end in spaces that do not fit.
pub(crate) fn wrapped(text: &str, width: usize, indent: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut used = 0;
    for word in text.split_inclusive(' ') {
        let whole = word.trim_end().width();
        for (offset, character) in word.char_indices() {
            let own = character.width().unwrap_or(0);
            // The first letter asks for room for its whole word, if any row has that much.
            let needed = if offset == 0 && indent + whole <= width { whole } else { own };
            if used + needed > width && character != ' ' && !row.is_empty() {
                rows.push(std::mem::take(&mut row));
                used = indent;
            }
            row.push(character);
            used += own;
        }
    }
    rows.push(row);
    rows
}

/// At most `width` columns of `text`, with a sign if that is not all.
pub(crate) fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    format!("{}…", wrapped(text, width.saturating_sub(1), 0)[0].trim_end())
}

/// Safe inside an element or a quoted attribute of HTML or SVG.
pub(crate) fn escaped(text: &str) -> String {
    let text = visible(text, 0).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tab_reaches_the_next_stop_even_after_a_wide_character() {
        assert_eq!(visible("漢\tx", 1), "漢 x");
    }

    #[test]
    fn only_a_mangled_symbol_is_shortened() {
        let short = short_symbol("@_ZN2v14main17he2226d37a7826026E(");
        assert_eq!(short.as_deref(), Some("@_ZN2v14main…E("));
        assert_eq!(short_symbol("_ZN17h"), None);
    }

    #[test]
    fn a_word_is_broken_only_when_it_cannot_fit() {
        assert_eq!(wrapped("ab cde fghijk", 5, 1), ["ab ", "cde ", "fghi", "jk"]);
    }
}
