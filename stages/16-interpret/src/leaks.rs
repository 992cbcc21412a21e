//! Finds the blocks of the heap that a finished program can no longer reach.
//!
//! It marks as a garbage collector would, starting from all that is not heap. So a block that a
//! static still points to is no leak. It goes by address and not by provenance, since a pointer
//! may be kept as an integer.

use std::collections::BTreeMap;

use base::target::POINTER_SIZE;
use base::{Diagnostic, IndexMap, Origin};

use crate::errors;
use crate::memory::{Allocation, Kind, Memory, decode};

/// Blocks of the heap, by their addresses.
type Blocks<'a> = BTreeMap<u64, &'a Allocation>;

/// One warning for each place in the program that allocated a block which is now lost.
pub(crate) fn leaks(memory: &Memory) -> Vec<Diagnostic> {
    let mut by_origin: IndexMap<Origin, (u64, u64)> = IndexMap::default();
    for block in unreachable_blocks(memory).into_values() {
        let Some(origin) = block.made_at else { continue };
        let (bytes, blocks) = by_origin.entry(origin).or_default();
        *bytes += block.size;
        *blocks += 1;
    }
    by_origin.into_iter().map(|(at, (bytes, blocks))| errors::leak(at, bytes, blocks)).collect()
}

fn unreachable_blocks(memory: &Memory) -> Blocks<'_> {
    let (heap, mut reached): (Vec<_>, Vec<_>) =
        memory.live().partition(|allocation| allocation.kind == Kind::Heap);
    let mut lost: Blocks = heap.into_iter().map(|block| (block.address, block)).collect();
    while let Some(holder) = reached.pop() {
        for word in holder.bytes.chunks_exact(POINTER_SIZE as usize).flat_map(decode) {
            if let Some(block) = take_block_at(&mut lost, word.as_u64()) {
                reached.push(block);
            }
        }
    }
    lost
}

/// The block that an address is in, or is just past the end of.
fn take_block_at<'a>(blocks: &mut Blocks<'a>, address: u64) -> Option<&'a Allocation> {
    let (&start, block) = blocks.range(..=address).next_back()?;
    if address <= start + block.size { blocks.remove(&start) } else { None }
}
