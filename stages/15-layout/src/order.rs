//! Chooses the order of fields in memory. It has two aims.
//!
//! The first is to leave no gaps. For that it is enough to go from the most aligned to the least.
//!
//! The second is to put the roomiest niche at one end. An enum around the struct keeps its tag there,
//! and its other variants must fit on one side of that:
//!
//! ```text
//! (u8, u8, bool)     as  b u u       leaves two bytes in a row for another variant
//! ```
//!
//! These are rustc's choices too, so that each type here has the size that it has there.

use std::cmp::Reverse;

use hir::Repr;
use types::Layout;

use crate::pieces::{Field, spare_values};

/// The end of a struct at which its niche is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Front,
    Back,
}

/// The positions of a struct's fields, in the order in which to place them.
pub(crate) fn in_struct(fields: &[Field], repr: Repr, end: End) -> Vec<usize> {
    let ranks = Ranks::of(fields, repr, end);
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&index| {
        let field = &fields[index].1;
        (Reverse(ranks.rank(field)), nearness_of_niche(field, end))
    });
    order
}

/// After an enum's tag, the least aligned go first, to fill the gap that the tag leaves.
pub(crate) fn after_tag(fields: &[Field], repr: Repr) -> Vec<usize> {
    let ranks = Ranks::of(fields, repr, End::Front);
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&index| (ranks.rank(&fields[index].1), spare_values(&fields[index].1)));
    order
}

/// Sorts the fields of one rank. The more room a niche has, the nearer it goes to `end`.
fn nearness_of_niche(field: &Layout, end: End) -> (u128, u64) {
    let Some(niche) = field.niche else {
        return if end == End::Front { (u128::MAX, 0) } else { (0, 0) };
    };
    let bytes_after = field.size - (niche.offset + niche.scalar.size);
    match end {
        End::Front => (u128::MAX - spare_values(field), niche.offset),
        End::Back => (spare_values(field), u64::MAX - bytes_after),
    }
}

/// Fields of one rank can go in any order, and leave no gap between them.
struct Ranks {
    packed: Option<u64>,
    end: End,
    greatest_align: u64,
    most_spare_values: u128,
}

impl Ranks {
    fn of(fields: &[Field], repr: Repr, end: End) -> Ranks {
        let layouts = || fields.iter().map(|(_, layout)| layout);
        Ranks {
            packed: repr.packed,
            end,
            greatest_align: layouts().map(|layout| layout.align).max().unwrap_or(1),
            most_spare_values: layouts().map(|layout| spare_values(layout)).max().unwrap_or(0),
        }
    }

    fn rank(&self, field: &Layout) -> u64 {
        if let Some(limit) = self.packed {
            return field.align.min(limit);
        }
        // A `[u8; 4]` can stand among the `u32`s, since it keeps what follows it aligned too.
        let by_size = 1 << field.size.max(field.align).trailing_zeros();
        if self.most_spare_values == 0 {
            return by_size;
        }
        match self.end {
            // A large array must not get ahead of a niche for no reason.
            End::Front => by_size.min(self.greatest_align),
            End::Back if spare_values(field) == self.most_spare_values => field.align,
            End::Back => by_size,
        }
    }
}
