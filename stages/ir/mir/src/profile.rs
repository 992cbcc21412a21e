//! How often a running program took each edge of each function.
//!
//! A function has a row of counters: one for its entry, and then one for each of its [`edges`].
//! The program saves its rows as they lie in memory, in words of 64 bits:
//!
//! ```text
//! | MAGIC | which function | the shape of its graph | how many counters | the counters ... |
//! ```

use std::sync::Arc;

use base::{DefId, IndexMap, stable_hash};
use serde::{Deserialize, Serialize};

use crate::{BasicBlock, Body, TerminatorKind, UnwindAction};

query::queries! {
    pub trait ProfileQueries;

    /// The sum of the runs in the directory that `-C profile-use` names.
    fn profile() -> Arc<Profile>;
    /// The row of a function of this crate. Warns if it was counted on different code.
    fn edge_counts(def: DefId) -> Option<Arc<[u64]>>;
}

const MAGIC: u64 = u64::from_le_bytes(*b"cutaway1");
/// The words before the counters.
pub const HEADER_WORDS: usize = 4;

/// Says whose a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RowId {
    pub function: u64,
    shape: u64,
    pub counters: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Profile {
    pub rows: IndexMap<RowId, Vec<u64>>,
}

/// The edges that are counted, in the order of their counters: all but those to cleanup blocks.
pub fn edges(body: &Body) -> impl Iterator<Item = (BasicBlock, BasicBlock)> {
    body.blocks.iter_enumerated().flat_map(|(from, block)| {
        let mut targets = block.terminator.kind.successors();
        if let Some(UnwindAction::Cleanup(_)) = block.terminator.kind.unwind() {
            targets.pop();
        }
        targets.into_iter().map(move |to| (from, to))
    })
}

impl RowId {
    pub fn of(body: &Body) -> RowId {
        let edges: Vec<_> = edges(body).collect();
        let cases = body.blocks.iter().filter_map(|block| match &block.terminator.kind {
            TerminatorKind::SwitchInt { cases, .. } => Some(cases),
            _ => None,
        });
        let shape = stable_hash(&(&edges, cases.collect::<Vec<_>>()));
        RowId { function: stable_hash(&body.def), shape, counters: 1 + edges.len() }
    }

    /// The row as the program starts with it.
    pub fn blank_row(self) -> Vec<u8> {
        let header: [u64; HEADER_WORDS] = [MAGIC, self.function, self.shape, self.counters as u64];
        let words = header.into_iter().chain(std::iter::repeat_n(0, self.counters));
        words.flat_map(u64::to_le_bytes).collect()
    }
}

impl Profile {
    /// Adds the file of one run. `None` if it is not such a file, and then nothing is added.
    pub fn add_run(&mut self, bytes: &[u8]) -> Option<()> {
        let (words @ [_, ..], []) = bytes.as_chunks() else { return None };
        let words: Vec<u64> = words.iter().copied().map(u64::from_le_bytes).collect();
        let (mut rest, mut rows) = (&words[..], Vec::new());
        while !rest.is_empty() {
            let &[MAGIC, function, shape, counters, ref after @ ..] = rest else { return None };
            let counts;
            (counts, rest) = after.split_at_checked(counters as usize)?;
            rows.push((RowId { function, shape, counters: counts.len() }, counts));
        }
        for (id, counts) in rows {
            let sums = self.rows.entry(id).or_insert_with(|| vec![0; counts.len()]);
            for (sum, &count) in sums.iter_mut().zip(counts) {
                *sum = sum.saturating_add(count);
            }
        }
        Some(())
    }
}
