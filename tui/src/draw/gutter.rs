//! Carries the bars at the left of a listing down through the rows that a long line runs over into.
//!
//! ```text
//!  4 │║ names.push(a_name_that_is_too_long_
//!    │║     for_the_pane);
//!  5 ┴╨ println!("{first}");
//! ```

use base::Class;
use base::listing::Line;

const STROKES: &str = " ┬│┴╥║╨·╳╭╮╰╯├┤┼─▶↑↓";

/// The start of a line, up to the end of its bars. They are a label made of strokes alone, with at
/// most a number before it.
fn gutter(line: &Line) -> Option<Vec<char>> {
    if line.depth > 0 {
        return None;
    }
    let start = line.segments.get(..2)?;
    let bars = start.iter().position(|segment| {
        segment.class == Class::Label && segment.text.chars().all(|it| STROKES.contains(it))
    })?;
    Some(start[..=bars].iter().flat_map(|segment| segment.text.chars()).collect())
}

/// What goes under the gutter of the line at `index`: only the bars that go on down.
pub(super) fn continued(lines: &[Line], index: usize) -> Option<Vec<char>> {
    let own = gutter(&lines[index])?;
    let under = |(column, stroke)| match stroke {
        '┬' | '│' | '╭' | '╮' | '├' | '┤' | '┼' => '│',
        '╥' | '║' => '║',
        '·' => '·',
        '╳' => under_cross(lines, index, column),
        _ => ' ',
    };
    Some(own.into_iter().enumerate().map(under).collect())
}

/// A cross hides the stroke in its place, so those around it must tell.
fn under_cross(lines: &[Line], index: usize, column: usize) -> char {
    let stroke_of = |line: &Line| gutter(line)?.get(column).copied();
    let mut above = lines[..index].iter().rev().map_while(stroke_of);
    let mut below = lines[index + 1..].iter().map_while(stroke_of);
    match below.next() {
        Some('│' | '┴') => '│',
        Some('║' | '╨') => '║',
        Some('·') => '·',
        Some('╳') => {
            let nearest = above.find(|stroke| !matches!(stroke, '╳' | '·'));
            if matches!(nearest, Some('╥' | '║')) { '║' } else { '│' }
        }
        _ => ' ',
    }
}
