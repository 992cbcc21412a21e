//! A source file, and the way from a byte offset to a line and a column.

use serde::{Deserialize, Serialize};

use crate::{Span, Symbol};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: Symbol,
    /// What diagnostics and the compiled program call it, after `--remap-path-prefix`.
    pub shown_name: Symbol,
    pub text: String,
    line_starts: Vec<u32>,
    has_byte_order_mark: bool,
    /// Where `text` has a line feed that followed a carriage return on disk, in order.
    crlf_offsets: Vec<u32>,
}

/// A position as people count it: from 1, and in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineColumn {
    pub line: u32,
    pub column: u32,
}

impl SourceFile {
    /// Rust ignores a byte-order mark and reads CRLF as LF, even inside a string literal.
    pub fn new(name: Symbol, text: &str) -> SourceFile {
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);

        // Each carriage return that goes brings the later ones a byte nearer.
        let crlfs = text.match_indices("\r\n").enumerate();
        let crlf_offsets = crlfs.map(|(earlier, (offset, _))| (offset - earlier) as u32).collect();
        let text = text.replace("\r\n", "\n");

        let after_newlines = text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        SourceFile { name, shown_name: name, text, line_starts, has_byte_order_mark, crlf_offsets }
    }

    /// Where an offset in `text` is in the file as it was saved, which is what a tool edits.
    pub fn offset_on_disk(&self, offset: u32) -> u32 {
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        let carriage_returns = self.crlf_offsets.partition_point(|&crlf| crlf < offset);
        offset + (mark + carriage_returns) as u32
    }

    /// What a line that is added to the file should end with.
    pub fn line_ending(&self) -> &'static str {
        if self.crlf_offsets.is_empty() { "\n" } else { "\r\n" }
    }

    pub fn position(&self, offset: u32) -> LineColumn {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = self.text.get(self.line_starts[line - 1] as usize..offset as usize);
        LineColumn { line: line as u32, column: before.unwrap_or("").chars().count() as u32 + 1 }
    }

    /// The span of a line, counted from 1, without its newline.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.line_starts.get(line.checked_sub(1)? as usize)?;
        let next = self.line_starts.get(line as usize);
        Some(Span::new(self.name, start, next.map_or(self.text.len() as u32, |next| next - 1)))
    }

    pub fn snippet(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or("")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_the_byte_order_mark_and_crlf_are_gone() {
        let file = SourceFile::new(Symbol::new("a.rs"), "\u{feff}a\r\néé b");
        assert_eq!(file.text, "a\néé b");
        assert_eq!(file.position(7), LineColumn { line: 2, column: 4 });
        assert_eq!(file.line_span(1).map(|span| file.snippet(span)), Some("a"));
    }

    #[test]
    fn an_offset_on_disk_counts_the_byte_order_mark_and_each_carriage_return_before_it() {
        let file = SourceFile::new(Symbol::new("a.rs"), "\u{feff}a\r\nb\nc\r\nd");
        let on_disk: Vec<u32> = (0..=7).map(|offset| file.offset_on_disk(offset)).collect();
        assert_eq!(on_disk, [3, 4, 6, 7, 8, 9, 11, 12]);
    }
}
