//! How often a running program took each edge of each function.
//!
//! A function has a row of counters: one for its entry, and then one for each of its [`edges`].
//! The program saves its rows as they lie in memory, in words of 64 bits:
//!
//! ```text
//! | MAGIC | which function | the shape of its graph | how many counters | the counters ... |
//! ```

use std::hash::Hash;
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

const MAGIC: u64 = u64::from_le_bytes(*b"cutaway2");
/// Starts a row that is laid out the same, but holds other hashes.
const MAGIC_OF_VERSION_1: u64 = u64::from_le_bytes(*b"cutaway1");
/// The words before the counters.
pub const HEADER_WORDS: usize = 4;

/// Says whose a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RowId {
    pub function: u64,
    pub shape: u64,
    pub counters: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Profile {
    pub rows: IndexMap<RowId, Vec<u64>>,
    /// Whoever reads the files must work out whose these are, and add them to the others.
    pub rows_of_version_1: IndexMap<RowId, Vec<u64>>,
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

/// What must stay the same for a function's counts to mean the same: its edges, and the values
/// that lead along them.
pub fn shape(body: &Body) -> impl Hash {
    let cases = body.blocks.iter().filter_map(|block| {
        let TerminatorKind::SwitchInt { cases, .. } = &block.terminator.kind else { return None };
        Some(cases)
    });
    (edges(body).collect::<Vec<_>>(), cases.collect::<Vec<_>>())
}

impl RowId {
    pub fn of(body: &Body) -> RowId {
        RowId {
            function: stable_hash(&body.def),
            shape: stable_hash(&shape(body)),
            counters: 1 + edges(body).count(),
        }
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
        let (words, odd_bytes) = bytes.as_chunks();
        if words.is_empty() || !odd_bytes.is_empty() {
            return None;
        }
        let words: Vec<u64> = words.iter().copied().map(u64::from_le_bytes).collect();
        for Row { is_version_1, id, counts } in rows_in(&words)? {
            let rows = if is_version_1 { &mut self.rows_of_version_1 } else { &mut self.rows };
            add_row(rows, id, counts);
        }
        Some(())
    }
}

/// Adds the counts of one run to those of the others.
pub fn add_row(rows: &mut IndexMap<RowId, Vec<u64>>, id: RowId, counts: &[u64]) {
    let sums = rows.entry(id).or_insert_with(|| vec![0; counts.len()]);
    for (sum, &count) in sums.iter_mut().zip(counts) {
        *sum = sum.saturating_add(count);
    }
}

struct Row<'a> {
    is_version_1: bool,
    id: RowId,
    counts: &'a [u64],
}

/// `None` unless the words are whole rows and nothing else.
fn rows_in(mut words: &[u64]) -> Option<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    while !words.is_empty() {
        let (&[magic, function, shape, counters], after_header) = words.split_first_chunk()?;
        if magic != MAGIC && magic != MAGIC_OF_VERSION_1 {
            return None;
        }
        let (counts, rest) = after_header.split_at_checked(usize::try_from(counters).ok()?)?;
        let id = RowId { function, shape, counters: counts.len() };
        rows.push(Row { is_version_1: magic == MAGIC_OF_VERSION_1, id, counts });
        words = rest;
    }
    Some(rows)
}
