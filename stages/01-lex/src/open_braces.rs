//! Finds, by the indentation, which brace was left open in a file that ends inside one.
//!
//! ```text
//! fn main() {             the lexer finds this one open,
//!     if ready {          but the fault is with this one:
//!         start();
//! }                       the `}` that it took lines up with the `fn`
//! ```

use base::{Edit, SourceFile, Span};
use syntax::token::{Delimiter, Group, TokenTree};

/// A `{` that has taken the `}` of the block around it.
pub(crate) struct LeftOpen {
    pub opener: Span,
    pub closer: Span,
    /// Gives it a `}` of its own.
    pub edit: Edit,
}

/// The first such brace to be closed among the trees of `outer`, at any depth.
pub(crate) fn left_open(file: &SourceFile, outer: &Group) -> Option<LeftOpen> {
    outer.trees.iter().find_map(|tree| {
        let TokenTree::Group(group) = tree else { return None };
        left_open(file, group).or_else(|| takes_closer_of(file, group, outer))
    })
}

fn takes_closer_of(file: &SourceFile, group: &Group, outer: &Group) -> Option<LeftOpen> {
    let opener = group.open_span();
    let closer = group.span.last_byte();
    let depth = indentation(file, opener);
    let is_misaligned = starts_line(file, closer)
        && indentation(file, closer).len() < depth.len()
        && indentation(file, closer) == indentation(file, outer.span);
    if group.delimiter != Delimiter::Brace || !is_misaligned {
        return None;
    }

    // The block was meant to end before the first line that is not indented beyond its opening one.
    let is_outside =
        |&at: &Span| starts_line(file, at) && indentation(file, at).len() <= depth.len();
    let next = group.trees.iter().map(TokenTree::span).find(is_outside).unwrap_or(closer);
    let further = depth.strip_prefix(indentation(file, next)).unwrap_or("");
    Some(LeftOpen { opener, closer, edit: Edit::before(next, format!("{further}}}\n")) })
}

fn starts_line(file: &SourceFile, at: Span) -> bool {
    file.position(at.start).column as usize == indentation(file, at).chars().count() + 1
}

/// The white space that starts the line on which `at` starts.
fn indentation(file: &SourceFile, at: Span) -> &str {
    let line = file.line_span(file.position(at.start).line).map_or("", |line| file.snippet(line));
    &line[..line.len() - line.trim_start().len()]
}
