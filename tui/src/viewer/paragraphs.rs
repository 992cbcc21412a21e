//! The shape of everything in the pane of reasons.
//!
//! ```text
//! why not  a word in the margin, and text that is wrapped, with
//!          its `code` picked out                       a remark
//! ```

use base::listing::Line;
use base::{Class, Printer};
use unicode_width::UnicodeWidthStr;

use crate::text::{visible, wrapped};

/// The width of the column that says what kind of paragraph follows, unless its word is longer.
const MARGIN: usize = "why not ".len();
/// What the pane itself takes of the screen's width.
const FRAME: usize = 4;

pub(super) struct Paragraph {
    pub word: String,
    /// That of the word.
    pub class: Class,
    pub text: String,
    /// At the right goes the first that fits, or else the first of all, on a row of its own.
    pub remarks: Vec<String>,
}

impl Paragraph {
    pub fn new(word: impl Into<String>, text: impl Into<String>) -> Paragraph {
        Paragraph { word: word.into(), class: Class::Label, text: text.into(), remarks: Vec::new() }
    }

    pub fn lines(&self, screen_width: u16) -> Vec<Line> {
        let margin = MARGIN.max(self.word.len() + 1);
        let width = usize::from(screen_width).saturating_sub(margin + FRAME).max(margin);
        let wrap = |line| wrapped(&visible(line, 0), width, 0);
        let mut rows: Vec<String> = self.text.split('\n').flat_map(wrap).collect();

        let room = width.saturating_sub(rows[rows.len() - 1].width());
        let mut remark = self.remarks.iter().find(|remark| remark.width() <= room);
        if remark.is_none() && !self.remarks.is_empty() {
            remark = self.remarks.first();
            rows.push(String::new());
        }

        let mut out = Printer::default();
        let mut is_code = false;
        for (number, row) in rows.iter().enumerate() {
            let word = if number == 0 { self.word.as_str() } else { "" };
            out.text(self.class, format_args!("{word:margin$}"));
            write_with_code(&mut out, row, &mut is_code);
            if number + 1 == rows.len()
                && let Some(remark) = remark
            {
                out.comment(format_args!("{remark:>0$}", width.saturating_sub(row.width())));
            }
            out.newline();
        }
        out.finish().lines
    }
}

/// Colours what is between backquotes. That may run on into the next row, as `is_code` then says.
fn write_with_code(out: &mut Printer, row: &str, is_code: &mut bool) {
    for (position, piece) in row.split('`').enumerate() {
        if position > 0 {
            out.comment("`");
            *is_code = !*is_code;
        }
        out.text(if *is_code { Class::Type } else { Class::Plain }, piece);
    }
}
