//! Finds a function's counts in a profile, and shows them on its MIR.
//!
//! A count belongs to an edge by its number alone. After an edit the same number may be another
//! edge, so a row is used only if the graph has the shape that it had when it was counted.

use std::sync::Arc;

use base::listing::Segment;
use base::{Class, DefId, Listing};
use mir::profile::{ProfileQueries, RowId, edge_counts, edges, profile};
use mir::{MirQueries, START_BLOCK};
use query::{Cx, Providers};

use crate::errors;

pub(crate) fn provide(providers: &mut Providers) {
    providers.set::<profile>(|_, ()| Arc::default());
    providers.set::<edge_counts>(counts);
}

fn counts(cx: &Cx, def: DefId) -> Option<Arc<[u64]>> {
    let profile = cx.profile();
    if profile.rows.is_empty() {
        return None;
    }
    let body = cx.optimized_mir(def);
    let id = RowId::of(&body);
    let row = profile.rows.get(&id);
    if row.is_none() && profile.rows.keys().any(|other| other.function == id.function) {
        cx.emit(errors::stale_profile(body.origin, &types::short_path(cx, def)));
    }
    row.map(|row| row[..].into())
}

/// The body that was counted. Each block says how often it ran, and where it went from there.
pub fn counts_listing(cx: &Cx, def: DefId) -> Option<Listing> {
    let counts = cx.edge_counts(def)?;
    let body = cx.optimized_mir(def);

    // For each block: how often it was entered, and a few words on each way out.
    let mut blocks = vec![(0_u64, Vec::new()); body.blocks.len()];
    blocks[START_BLOCK.index()].0 = counts[0];
    for ((from, to), &count) in edges(&body).zip(&counts[1..]) {
        blocks[to.index()].0 = blocks[to.index()].0.saturating_add(count);
        blocks[from.index()].1.push(format!("{count} to {to}"));
    }

    let mut listing = mir::listing(cx, &body);
    let headers = listing
        .lines
        .iter_mut()
        .filter(|line| line.segments.first().is_some_and(|segment| segment.class == Class::Label));
    for (header, (runs, exits)) in headers.zip(blocks) {
        let text = match exits.len() {
            0 | 1 => format!("  // count {runs}"),
            _ => format!("  // count {runs}: {}", exits.join(", ")),
        };
        header.segments.push(Segment { text, class: Class::Comment, anchor: None, link: None });
    }
    Some(listing)
}
