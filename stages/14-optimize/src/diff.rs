//! Shows what one pass changed.
//!
//! No pass renumbers anything, so each block is compared with its own earlier self.

use base::listing::{Change, Line};
use base::{HashSet, Listing, Printer};
use mir::*;
use query::Cx;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::Trace;

/// The body after the pass at `index`, with the lines that it added and removed marked.
pub fn listing(cx: &Cx, trace: &Trace, index: usize) -> Listing {
    let (step, before) = (&trace.steps[index], trace.input_of(index));
    let mut old = Printed::of(cx, before);
    let new = step.after.as_ref().map(|after| Printed::of(cx, after));
    for (at, reason) in &step.reasons {
        // The label comes before the first statement.
        if let Some(line) = old.blocks[at.block.index()].get_mut(at.index + 1) {
            line.reasons.push(reason.clone());
        }
    }
    let new = new.as_ref().unwrap_or(&old);
    let mut lines = compare(&old.opening, &new.opening);
    for (number, block) in new.blocks.iter().enumerate() {
        lines.extend(compare(old.blocks.get(number).map_or(&[], Vec::as_slice), block));
    }
    lines.extend(printed(|out| _ = out.plain("}")));
    Listing { lines }
}

/// The lines of a body, without the blocks and locals that the passes have done away with.
struct Printed {
    /// The signature and the declarations.
    opening: Vec<Line>,
    blocks: Vec<Vec<Line>>,
}

impl Printed {
    fn of(cx: &Cx, body: &Body) -> Printed {
        let mut used: HashSet<Local> =
            body.statements().filter_map(|(_, statement)| statement.marked_local()).collect();
        body.visit_places(|place, _| used.extend(place.locals()));
        let (printer, predecessors) = (BodyPrinter::new(cx, body), body.predecessors());
        let block = |block: BasicBlock| {
            let is_entered = block == START_BLOCK || !predecessors[block].is_empty();
            match is_entered || !body.blocks[block].is_dead_end() {
                true => printed(|out| out.indented(|out| printer.block(out, block))),
                false => Vec::new(),
            }
        };
        let title = title(cx, body);
        Printed {
            opening: printed(|out| printer.opening(out, &title, |local| used.contains(&local))),
            blocks: body.blocks.indices().map(block).collect(),
        }
    }
}

fn printed(print: impl FnOnce(&mut Printer)) -> Vec<Line> {
    let mut out = Printer::default();
    print(&mut out);
    out.finish().lines
}

fn compare(old: &[Line], new: &[Line]) -> Vec<Line> {
    let texts = |lines: &[Line]| lines.iter().map(Line::text).collect::<Vec<_>>();
    let marked = |change| move |line: &Line| Line { change: Some(change), ..line.clone() };
    let mut lines = Vec::new();
    for op in capture_diff_slices(Algorithm::Patience, &texts(old), &texts(new)) {
        if let DiffOp::Equal { .. } = op {
            lines.extend_from_slice(&old[op.old_range()]);
        } else if op.old_range().len() == op.new_range().len() {
            // Each line was rewritten where it stands, and reads best beside its old self.
            for (was, now) in old[op.old_range()].iter().zip(&new[op.new_range()]) {
                lines.push(Line { reasons: Vec::new(), ..marked(Change::Removed)(was) });
                lines.push(Line { reasons: was.reasons.clone(), ..marked(Change::Added)(now) });
            }
        } else {
            lines.extend(old[op.old_range()].iter().map(marked(Change::Removed)));
            lines.extend(new[op.new_range()].iter().map(marked(Change::Added)));
        }
    }
    lines
}
