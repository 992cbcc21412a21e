//! A source file, and the way from a byte offset to a line and a column.

use serde::{Deserialize, Serialize};

use crate::{Span, Symbol};

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: Symbol,
    pub text: String,
    line_starts: Vec<u32>,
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
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        let after_newlines = text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        SourceFile { name, text, line_starts }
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
}
