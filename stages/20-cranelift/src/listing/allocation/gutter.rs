//! Draws the life of each virtual register as a line down the gutter.
//!
//! ```text
//! ┬   it is set          │   it is live        ┴   it is read, for the last time on this path
//! ├   it is read         ┊   it is live further down, but not here
//! ```
//!
//! Giving each a lane is itself register allocation, by the plainest way there is: go down the lines,
//! and when a register starts, give it the first lane that is free. That is called *linear scan*.

use base::{HashMap, IndexMap};

use super::code::Virtual;

/// A register that finds no lane among so many is not drawn.
pub(super) const MOST_LANES: usize = 24;

/// What becomes of a register on one line.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Set,
    /// It is set, and never read.
    Unused,
    Passes,
    Read,
    LastRead,
}

pub(super) struct Gutter {
    /// One for each line, all equally wide.
    pub(super) lines: Vec<String>,
    pub(super) is_complete: bool,
}

pub(super) fn draw(lines: &[Vec<(Virtual, Event)>]) -> Gutter {
    let spans = spans(lines);
    let lanes = lanes(&spans);
    let width = lanes.values().max().map_or(0, |last| last + 1);

    let mut cells = vec![vec![' '; width]; lines.len()];
    for (register, &lane) in &lanes {
        let (first, last) = spans[register];
        for line in &mut cells[first..=last] {
            line[lane] = '┊';
        }
    }
    for (line, events) in cells.iter_mut().zip(lines) {
        for (register, event) in events {
            if let Some(&lane) = lanes.get(register) {
                line[lane] = stroke(*event);
            }
        }
    }
    Gutter {
        lines: cells.into_iter().map(String::from_iter).collect(),
        is_complete: lanes.len() == spans.len(),
    }
}

/// The first line and the last of each register, in the order of the first.
fn spans(lines: &[Vec<(Virtual, Event)>]) -> IndexMap<Virtual, (usize, usize)> {
    let mut spans = IndexMap::default();
    for (number, events) in lines.iter().enumerate() {
        for &(register, _) in events {
            spans.entry(register).or_insert((number, number)).1 = number;
        }
    }
    spans
}

fn lanes(spans: &IndexMap<Virtual, (usize, usize)>) -> HashMap<Virtual, usize> {
    // The first line on which each lane is free again.
    let mut free_from = [0; MOST_LANES];
    let mut lanes = HashMap::default();
    for (&register, &(first, last)) in spans {
        if let Some(lane) = free_from.iter().position(|&line| line <= first) {
            free_from[lane] = last + 1;
            lanes.insert(register, lane);
        }
    }
    lanes
}

fn stroke(event: Event) -> char {
    match event {
        Event::Set => '┬',
        Event::Unused => '·',
        Event::Passes => '│',
        Event::Read => '├',
        Event::LastRead => '┴',
    }
}
