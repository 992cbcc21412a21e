//! The rows above and below the memory: what is happening, and what has been printed.

use base::{Anchor, Diagnostic};
use query::Cx;

use super::{Role, Row};
use crate::machine::{Frame, Machine};
use crate::process::Ending;
use crate::watching::{Event, Sandbox, SourceLine};

const LINES_OF_OUTPUT: usize = 4;

pub(super) fn of_run(machine: &Machine, event: &Event, sandbox: &Sandbox) -> Vec<Row> {
    let cx = machine.cx;
    let innermost = machine.stack.last();
    let origin = innermost.and_then(Frame::users_origin);
    let line = origin.and_then(|origin| SourceLine::of(cx, origin));
    let line = line.map_or("the library".to_owned(), |line| line.in_words(cx).to_string());
    let is_unwinding = |frame: &Frame| frame.function.body.blocks[frame.block].is_cleanup;

    let status = |words: String| vec![Row { origin, ..Row::new(Role::Status, 0, words) }];
    let mut rows = match event {
        Event::Line(_) | Event::Step(_) if innermost.is_some_and(is_unwinding) => {
            status(format!("A panic is about to drop the values that end on {line}."))
        }
        Event::Line(_) | Event::Step(_) => status(format!("Next to run is {line}.")),
        Event::StillBusy => status(format!("The program is still busy with {line}.")),
        Event::Panic => status(format!("The program panics on {line}. Nothing is dropped yet.")),
        Event::End(ending) => of_ending(cx, ending),
    };

    if sandbox.lacks_input {
        let words = "It asked for input, and got none. `--stdin FILE` gives it some.";
        rows.push(Row::new(Role::Status, 0, words));
    }
    rows
}

fn of_ending(cx: &Cx, ending: &Ending) -> Vec<Row> {
    let mut rows = Vec::new();
    if !ending.diagnostics.iter().any(Diagnostic::is_error) {
        let words = format!("The program has ended, with exit status {}.", ending.status);
        rows.push(Row::new(Role::Status, 0, words));
    }

    for diagnostic in &ending.diagnostics {
        let opening = if diagnostic.is_error() { "Stopped: " } else { "Warning: " };
        rows.push(Row::new(Role::Fault, 0, format!("{opening}{}.", diagnostic.message)));
        rows.extend(labels_of(cx, diagnostic));
    }
    rows
}

/// In the order of the source, as they are in a printed error.
fn labels_of(cx: &Cx, diagnostic: &Diagnostic) -> Vec<Row> {
    let mut numbered = Vec::new();
    // The primary label is the first, but tells of what happened last.
    for label in diagnostic.labels.iter().rev() {
        if let Anchor::Origin(origin) = label.anchor
            && let Some(line) = SourceLine::of(cx, origin)
        {
            let words = format!("{}: {}", line.in_words(cx), label.text);
            let row = Row { origin: Some(origin), ..Row::new(Role::Note, 1, words) };
            numbered.push((line.number, row));
        }
    }
    numbered.sort_by_key(|&(number, _)| number);
    numbered.into_iter().map(|(_, row)| row).collect()
}

pub(super) fn output(sandbox: &Sandbox, shows_all: bool) -> Vec<Row> {
    let lines = sandbox.last_lines(if shows_all { usize::MAX } else { LINES_OF_OUTPUT });
    let mut rows = Vec::new();
    if !lines.is_empty() {
        rows.push(Row::new(Role::Section, 0, "last printed"));
    }
    rows.extend(lines.into_iter().map(|line| Row::new(Role::Note, 1, line)));
    rows
}
