//! Shows what one pass changed.
//!
//! No pass renumbers anything, so each block is compared with its own earlier self.

use base::listing::Line;
use base::{HashMap, HashSet, Listing, Printer, Reason};
use index_vec::IndexVec;
use mir::*;
use query::Cx;

use crate::Trace;

/// The body after the pass at `index`, with the lines that it added and removed marked.
pub fn listing(cx: &Cx, trace: &Trace, index: usize) -> Listing {
    let diff = Diff::of(cx, trace, index);
    let mut lines = Listing::diff(&diff.old.opening(cx), &diff.new.opening(cx)).lines;
    lines.extend(diff.new.body.blocks.indices().flat_map(|block| diff.block(block)));
    lines.extend(printed(|out| _ = out.plain("}")));
    Listing { lines }
}

/// Of that listing, only the blocks that the pass changed or gave a reason about.
pub fn touched_blocks(cx: &Cx, trace: &Trace, index: usize) -> Listing {
    if trace.steps[index].after.is_none() && trace.steps[index].reasons.is_empty() {
        return Listing::default();
    }
    let diff = Diff::of(cx, trace, index);
    let touched = diff.new.body.blocks.iter_enumerated().filter(|&(block, data)| {
        diff.reasons.contains_key(&block) || diff.old.body.blocks.get(block) != Some(data)
    });
    Listing { lines: touched.flat_map(|(block, _)| diff.block(block)).collect() }
}

struct Diff<'a> {
    old: Side<'a>,
    new: Side<'a>,
    reasons: HashMap<BasicBlock, Vec<(usize, &'a Reason)>>,
}

impl<'a> Diff<'a> {
    fn of(cx: &'a Cx, trace: &'a Trace, index: usize) -> Diff<'a> {
        let step = &trace.steps[index];
        let before = trace.input_of(index);
        let mut reasons: HashMap<_, Vec<_>> = HashMap::default();
        for (at, reason) in &step.reasons {
            reasons.entry(at.block).or_default().push((at.index, reason));
        }
        let after = step.after.as_ref().unwrap_or(before);
        Diff { old: Side::of(cx, before), new: Side::of(cx, after), reasons }
    }

    fn block(&self, block: BasicBlock) -> Vec<Line> {
        let mut old = self.old.block(block);
        for &(index, reason) in self.reasons.get(&block).into_iter().flatten() {
            // The label comes before the first statement.
            old[index + 1].reasons.push(reason.clone());
        }
        if self.old.shown(block) == self.new.shown(block) {
            return old;
        }
        Listing::diff(&old, &self.new.block(block)).lines
    }
}

/// Prints a body without the blocks and locals that the passes have done away with.
struct Side<'a> {
    body: &'a Body,
    printer: BodyPrinter<'a>,
    entries: IndexVec<BasicBlock, u32>,
}

impl<'a> Side<'a> {
    fn of(cx: &'a Cx, body: &'a Body) -> Side<'a> {
        Side { body, printer: BodyPrinter::new(cx, body), entries: body.entry_counts() }
    }

    fn opening(&self, cx: &Cx) -> Vec<Line> {
        let mut used: HashSet<Local> =
            self.body.statements().filter_map(|(_, it)| it.marked_local()).collect();
        self.body.visit_places(|place, _| used.extend(place.locals()));
        printed(|out| self.printer.opening(out, &title(cx, self.body), |it| used.contains(&it)))
    }

    fn shown(&self, block: BasicBlock) -> Option<&BasicBlockData> {
        let data = self.body.blocks.get(block)?;
        (block == START_BLOCK || self.entries[block] > 0 || !data.is_dead_end()).then_some(data)
    }

    fn block(&self, block: BasicBlock) -> Vec<Line> {
        let print = |_| printed(|out| out.indented(|out| self.printer.block(out, block)));
        self.shown(block).map(print).unwrap_or_default()
    }
}

fn printed(print: impl FnOnce(&mut Printer)) -> Vec<Line> {
    let mut out = Printer::default();
    print(&mut out);
    out.finish().lines
}
