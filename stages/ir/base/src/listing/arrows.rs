//! Draws control flow in the margin, for any listing that has labels.
//!
//! ```text
//!  ╭─▶ bb1: {
//!  │╭─     switchInt(done) -> [false: bb2, otherwise: bb3]
//! ```
//!
//! A line that starts with a label is a target, and a label anywhere else is a jump to it. Each
//! arrow gets the innermost lane that is free all the way, and short arrows choose first.

use super::Line;
use crate::{Class, HashMap};

const MOST_LANES: usize = 12;
const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
/// The character for each set of those directions.
const STROKES: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

/// The margin of each line. All the margins of one function are equally wide.
pub fn margins(lines: &[&Line]) -> Vec<String> {
    lines.chunk_by(|_, next| !next.is_heading()).flat_map(function_margins).collect()
}

/// The margin below `margin`, for a row that runs over: only the arrows that go on down.
pub fn continued(margin: &str) -> String {
    margin.chars().map(|stroke| if "│╮┤╭├┬┼".contains(stroke) { '│' } else { ' ' }).collect()
}

fn function_margins(lines: &[&Line]) -> Vec<String> {
    let mut jumps = jumps(lines);
    jumps.sort_by_key(|&(from, to)| from.abs_diff(to));
    let mut cells = vec![[0; MOST_LANES]; lines.len()];
    let (mut tips, mut width) = (vec![' '; lines.len()], 0);
    for (from, to) in jumps {
        let (top, bottom) = (from.min(to), from.max(to));
        let is_free =
            |&lane: &usize| cells[top..=bottom].iter().all(|it| it[lane] & (UP | DOWN) == 0);
        let lane = (0..MOST_LANES).find(is_free).unwrap_or(MOST_LANES - 1);
        for row in top..bottom {
            cells[row][lane] |= DOWN;
            cells[row + 1][lane] |= UP;
        }
        for (row, tip) in [(from, '─'), (to, '▶')] {
            cells[row][lane] |= RIGHT;
            cells[row][..lane].iter_mut().for_each(|cell| *cell |= LEFT | RIGHT);
            tips[row] = tip;
        }
        width = width.max(lane + 1);
    }
    let margin = |(cells, tip): (&[usize; MOST_LANES], char)| {
        cells[..width].iter().rev().map(|&cell| STROKES[cell]).chain([tip]).collect()
    };
    cells.iter().zip(tips).map(margin).collect()
}

/// From a row to a row.
fn jumps(lines: &[&Line]) -> Vec<(usize, usize)> {
    let (mut targets, mut uses) = (HashMap::default(), Vec::new());
    for (row, line) in lines.iter().enumerate() {
        let words = line.segments.iter().filter(|segment| !segment.text.trim().is_empty());
        for (position, label) in words.enumerate().filter(|(_, it)| it.class == Class::Label) {
            let name = label.text.trim_matches(['%', ':']);
            match position {
                0 => _ = targets.insert(name, row),
                _ => uses.push((row, name)),
            }
        }
    }
    uses.dedup();
    uses.into_iter().filter_map(|(row, name)| Some((row, *targets.get(name)?))).collect()
}
