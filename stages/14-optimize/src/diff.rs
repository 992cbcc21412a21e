//! Shows what one pass changed.
//!
//! A pass that removes `_3` renames every later local, and a plain diff would be all renaming. So
//! the new body is printed with the names that its locals and blocks had in the old one.

use base::listing::{Change, Line};
use base::{HashMap, Listing, Printer};
use hir::HirLookups;
use mir::{Body, BodyPrinter};
use query::Cx;
use similar::{Algorithm, DiffOp, capture_diff_slices};
use types::{SignatureQueries, item_path};

use crate::Trace;

/// The body after the pass at `index`, with the lines that it added and removed marked.
pub fn listing(cx: &Cx, trace: &Trace, index: usize) -> Listing {
    let (step, before) = (&trace.steps[index], trace.input_of(index));
    let after = step.after.as_ref().unwrap_or(before);
    let (old, mut new) = (BodyPrinter::new(cx, before), BodyPrinter::new(cx, after));
    keep_names(
        &old.local_names.raw,
        &mut new.local_names.raw,
        local_keys(before),
        local_keys(after),
    );
    keep_names(
        &old.block_names.raw,
        &mut new.block_names.raw,
        block_keys(before),
        block_keys(after),
    );
    let title = item_path(cx, before.def, cx.generics_of(cx.owner_of(before.def)).identity());
    let [old, new] = [old, new].map(|printer| {
        let mut out = Printer::default();
        printer.body(&mut out, &title);
        out.finish().lines
    });
    let mut listing = Listing { lines: compare(&old, &new) };
    listing.attach(step.reasons.clone());
    listing
}

fn local_keys(body: &Body) -> Vec<u64> {
    body.locals
        .iter()
        .map(|local| base::stable_hash(&(local.origin, local.ty, local.name)))
        .collect()
}

/// Merging keeps a block's beginning, so that is what a block is known by.
fn block_keys(body: &Body) -> Vec<u64> {
    let first_origin = |block: &mir::BasicBlockData| {
        block.statements.first().map_or(block.terminator.origin, |first| first.origin)
    };
    body.blocks
        .iter()
        .map(|block| base::stable_hash(&(first_origin(block), block.is_cleanup)))
        .collect()
}

/// Passes only add at the end or remove, so unless the list got shorter the numbers still match.
fn keep_names(old: &[String], new: &mut [String], old_keys: Vec<u64>, new_keys: Vec<u64>) {
    if new.len() >= old.len() {
        return;
    }
    let mut matched = HashMap::default();
    for op in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        if matches!(op, DiffOp::Equal { .. } | DiffOp::Replace { .. }) {
            matched.extend(op.new_range().zip(op.old_range()));
        }
    }
    for (index, name) in new.iter_mut().enumerate() {
        *name = matched.get(&index).map_or_else(|| format!("{name}'"), |&was| old[was].clone());
    }
}

fn compare(old: &[Line], new: &[Line]) -> Vec<Line> {
    let texts = |lines: &[Line]| lines.iter().map(Line::text).collect::<Vec<_>>();
    let marked = |lines: &[Line], change| {
        lines.iter().map(|line| Line { change, ..line.clone() }).collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    for op in capture_diff_slices(Algorithm::Patience, &texts(old), &texts(new)) {
        if let DiffOp::Equal { .. } = op {
            lines.extend(marked(&new[op.new_range()], None));
        } else {
            lines.extend(marked(&old[op.old_range()], Some(Change::Removed)));
            lines.extend(marked(&new[op.new_range()], Some(Change::Added)));
        }
    }
    lines
}
