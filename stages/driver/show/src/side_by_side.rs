//! Lays a diff out in two columns, for a terminal that has no viewer to do that.
//!
//! ```text
//! debug                 ≠ release
//!     movl %edi, %eax   <
//!     retq              │     retq
//! ```

use base::listing::{Change, Line};
use base::{Class, Listing, Printer};
use unicode_width::UnicodeWidthStr;

/// A line on the left that is wider than this pushes its neighbour along.
const WIDEST_COLUMN: usize = 72;

pub fn side_by_side(diff: &Listing) -> Listing {
    let on_the_left = diff.lines.iter().filter(|line| line.change != Some(Change::Added));
    let widths = on_the_left.map(width).filter(|&width| width <= WIDEST_COLUMN);
    let column = widths.max().unwrap_or(0);

    let mut out = Printer::default();
    let changes: Vec<Option<Change>> = diff.lines.iter().map(|line| line.change).collect();
    for (line, partner) in diff.lines.iter().zip(Change::partners(&changes)) {
        let partner = partner.map(|number| &diff.lines[number]);
        match line.change {
            None => print_row(&mut out, Some(line), Some(line), column),
            Some(Change::Removed) => print_row(&mut out, Some(line), partner, column),
            Some(Change::Added) if partner.is_none() => {
                print_row(&mut out, None, Some(line), column)
            }
            Some(Change::Added) => {}
        }
    }
    out.finish()
}

fn print_row(out: &mut Printer, left: Option<&Line>, right: Option<&Line>, column: usize) {
    let (class, sign) = match (left, right) {
        (Some(line), Some(_)) if line.change.is_none() => (Class::Comment, '│'),
        (Some(_), Some(_)) => (Class::Heading, '≠'),
        (Some(_), None) => (Class::Heading, '<'),
        (None, _) => (Class::Heading, '>'),
    };
    print_side(out, left);
    let padding = column.saturating_sub(left.map_or(0, width));
    out.plain(" ".repeat(padding)).text(class, format_args!(" {sign} "));
    print_side(out, right);
    out.newline();
}

fn print_side(out: &mut Printer, line: Option<&Line>) {
    let Some(line) = line else { return };
    out.plain(indent(line));
    for segment in &line.segments {
        out.text(segment.class, &segment.text);
    }
}

fn indent(line: &Line) -> String {
    "  ".repeat(line.depth as usize)
}

fn width(line: &Line) -> usize {
    indent(line).len() + line.text().width()
}
