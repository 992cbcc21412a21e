//! Prints assembly, whichever back end made it.

use base::{Class, Listing, Noise, Origin, Printer};

use super::{Reader, at};

/// One line of a function: a label, a directive, or a mnemonic, a tab and its operands.
pub struct Row<'a> {
    pub code: &'a str,
    pub origin: Option<Origin>,
    pub starts_loop: bool,
}

/// The other labels are for tables.
pub fn is_jump_target(code: &str) -> bool {
    code.starts_with(".LBB")
}

impl Reader<'_> {
    /// A heading, and then one line for each row.
    pub fn assembly(&self, symbol: &str, rows: &mut [Row]) -> Listing {
        // A label goes with the instruction under it.
        let mut below = None;
        for row in rows.iter_mut().rev() {
            if is_jump_target(row.code) {
                row.origin = below;
            } else if !row.code.starts_with('.') {
                below = row.origin;
            }
        }

        self.function(symbol, self.comment_sign(), |out| {
            for row in rows {
                self.row(out, row);
            }
        })
    }

    pub fn comment_sign(&self) -> &'static str {
        self.unit.target.arch.comment_sign()
    }

    fn row(&self, out: &mut Printer, row: &Row) {
        let is_directive = row.code.starts_with('.') && !is_jump_target(row.code);
        out.noisy(is_directive.then_some(Noise::Directive), |out| {
            at(out, row.origin, |out| {
                if row.starts_loop {
                    let sign = self.comment_sign();
                    out.label(row.code).comment(format_args!("  {sign} a loop")).newline();
                } else {
                    self.assembly_line(out, row.code);
                }
            });
        });
    }

    pub fn assembly_line(&self, out: &mut Printer, line: &str) {
        if line.ends_with(':') {
            out.label(line).newline();
            return;
        }
        let (mnemonic, operands) = line.split_once('\t').unwrap_or((line, ""));
        let aligned = format!("{mnemonic:7} {}", operands.replace('\t', " "));
        out.indented(|out| self.line(out, aligned.trim_end(), self.comment_sign(), class_of));
    }
}

fn class_of(position: usize, word: &str) -> Class {
    match word.chars().next() {
        _ if position == 0 => Class::Keyword,
        Some('%') => Class::Name,
        // In Intel's syntax and in Arm's, a register has no mark, and is all that there is in small letters.
        Some('a'..='z')
            if !["byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword", "ptr"]
                .contains(&word) =>
        {
            Class::Name
        }
        Some('.') => Class::Label,
        Some('$' | '#' | '-' | '"' | '0'..='9') => Class::Literal,
        _ => Class::Plain,
    }
}
