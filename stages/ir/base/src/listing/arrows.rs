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
    draw(lines.len(), jumps(lines), MOST_LANES)
}

/// The margins of `height` rows, with each arrow from a row to a row. An arrow that finds none of
/// the `lanes` free is left out, since in a shared lane it would seem to lead elsewhere.
pub fn draw(height: usize, mut arrows: Vec<(usize, usize)>, lanes: usize) -> Vec<String> {
    arrows.sort_by_key(|&(from, to)| from.abs_diff(to));

    let mut rows = vec![Margin { lanes: [0; MOST_LANES], tip: ' ' }; height];
    let mut width = 0;
    for (from, to) in arrows {
        if let Some(lane) = draw_arrow(&mut rows, from, to, lanes.min(MOST_LANES)) {
            width = width.max(lane + 1);
        }
    }

    // Lane 0 is the nearest to the text.
    let text = |row: &Margin| {
        row.lanes[..width].iter().rev().map(|&strokes| STROKES[strokes]).chain([row.tip]).collect()
    };
    rows.iter().map(text).collect()
}

/// The margin of one line, while it is drawn.
#[derive(Clone)]
struct Margin {
    /// In each lane, the directions in which a stroke goes.
    lanes: [usize; MOST_LANES],
    tip: char,
}

/// Returns the lane that it has taken.
fn draw_arrow(rows: &mut [Margin], from: usize, to: usize, lanes: usize) -> Option<usize> {
    let top = from.min(to);
    let bottom = from.max(to);
    let is_free =
        |&lane: &usize| rows[top..=bottom].iter().all(|row| row.lanes[lane] & (UP | DOWN) == 0);
    let lane = (0..lanes).find(is_free)?;

    for row in top..bottom {
        rows[row].lanes[lane] |= DOWN;
        rows[row + 1].lanes[lane] |= UP;
    }
    // Each end turns towards the text, across the lanes that lie between.
    for (row, tip) in [(from, '─'), (to, '▶')] {
        rows[row].lanes[lane] |= RIGHT;
        for crossed in &mut rows[row].lanes[..lane] {
            *crossed |= LEFT | RIGHT;
        }
        if rows[row].tip != '▶' {
            rows[row].tip = tip;
        }
    }
    Some(lane)
}

/// From a row to a row.
fn jumps(lines: &[&Line]) -> Vec<(usize, usize)> {
    let mut targets = HashMap::default();
    let mut uses = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        let words = line.segments.iter().filter(|segment| !segment.text.trim().is_empty());
        for (position, label) in words.enumerate().filter(|(_, word)| word.class == Class::Label) {
            let name = label.text.trim_matches(['%', ':']);
            if position == 0 {
                targets.insert(name, row);
            } else {
                uses.push((row, name));
            }
        }
    }
    uses.dedup();
    uses.into_iter().filter_map(|(row, name)| Some((row, *targets.get(name)?))).collect()
}
