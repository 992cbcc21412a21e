//! Lays out a future with no prefix, for when that is smaller.
//!
//! ```text
//!                with a prefix         packed
//! in state 3     state  a.....         state  a.....
//! in state 4     state  a.....         state  a.....
//! in state 5     state  ......  b..    state  b..
//! ```
//!
//! Two fields *meet* if they may hold a value at the same moment, and the captures and the state meet
//! everything. Each field in turn gets the lowest offset at which it touches none that it meets.
//!
//! rustc does not do this, so its future may be the larger.

use std::cmp::Reverse;

use base::target::SIZE_LIMIT;
use types::Layout;
use types::coroutine::States;
use types::layout::{FieldLayout, VariantLayout};

use crate::pieces::{Field, memory};

/// `fields` are the captures, the state, and then one for each saved local.
pub(crate) fn packed(fields: &[Field], states: &States) -> Layout {
    let future = Future { fields, states };

    // No quick rule finds the best order, so three good ones are tried.
    let orders = [future.longest_held_first(), future.largest_first(), future.most_met_first()];
    let layouts = orders.iter().map(|order| future.place(order));
    layouts.min_by_key(|layout| layout.size).expect("there is an order")
}

struct Future<'a> {
    fields: &'a [Field],
    states: &'a States,
}

impl Future<'_> {
    /// What several states hold comes first. The rest starts with the least aligned, which fill the
    /// gap after that.
    fn longest_held_first(&self) -> Vec<usize> {
        let (mut order, mut brief): (Vec<_>, Vec<_>) =
            (0..self.fields.len()).partition(|&field| self.is_in_several_states(field));
        order.sort_by_key(|&field| Reverse(self.layout(field).align));
        brief.sort_by_key(|&field| self.layout(field).align);
        order.extend(brief);
        order
    }

    /// The small fields go in the gaps that the large ones leave.
    fn largest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.fields.len()).collect();
        order.sort_by_key(|&field| Reverse((self.layout(field).align, self.layout(field).size)));
        order
    }

    /// What can share with little lies at the bottom, where it splits no room that others could use.
    fn most_met_first(&self) -> Vec<usize> {
        let mut order = self.largest_first();
        order.sort_by_key(|&field| {
            Reverse(self.as_saved(field).map_or(usize::MAX, |it| self.states.conflicts[it].len()))
        });
        order
    }

    fn place(&self, order: &[usize]) -> Layout {
        let mut placed: Vec<_> =
            self.fields.iter().map(|&(ty, _)| FieldLayout { ty, offset: 0 }).collect();
        let mut size = 0;
        let mut align = 1;
        for (count, &field) in order.iter().enumerate() {
            let met = order[..count].iter().filter(|&&earlier| self.meet(field, earlier));
            let taken = met.map(|&other| (placed[other].offset, self.layout(other).size)).collect();

            let layout = self.layout(field);
            placed[field].offset = lowest_free_offset(layout, taken);
            size = size.max(placed[field].offset + layout.size);
            align = align.max(layout.align);
        }

        // It lends no niche, and is never held in registers: most of it may be uninitialised.
        let variants = vec![VariantLayout { fields: placed, ..VariantLayout::default() }];
        Layout { variants, ..memory(size.min(SIZE_LIMIT).next_multiple_of(align), align) }
    }

    fn layout(&self, field: usize) -> &Layout {
        &self.fields[field].1
    }

    /// The position of a field among the saved locals. A capture and the state have none.
    fn as_saved(&self, field: usize) -> Option<usize> {
        field.checked_sub(self.fields.len() - self.states.saved.len())
    }

    fn is_in_several_states(&self, field: usize) -> bool {
        self.as_saved(field).is_none_or(|local| {
            self.states.suspensions.iter().filter(|it| it.saved.contains(&local)).count() > 1
        })
    }

    fn meet(&self, one: usize, other: usize) -> bool {
        let locals = self.as_saved(one).zip(self.as_saved(other));
        locals.is_none_or(|(one, other)| self.states.conflicts[one].contains(&other))
    }
}

/// `taken` has the offset and the size of each field that must not be touched.
fn lowest_free_offset(field: &Layout, mut taken: Vec<(u64, u64)>) -> u64 {
    taken.sort();
    let mut offset = 0;
    for (start, size) in taken {
        let is_in_the_way = size > 0 && start < offset + field.size && offset < start + size;
        if is_in_the_way {
            // `layout_of` refuses a size that reaches the limit. Stopping there avoids an overflow.
            offset = (start + size).min(SIZE_LIMIT).next_multiple_of(field.align);
        }
    }
    offset
}
