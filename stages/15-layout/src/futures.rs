//! Lays out a future, whose saved locals need room only in the states that hold them.
//!
//! ```text
//! async { first([0; 8]).await; second([0; 4]).await }
//!
//! always        state
//! in state 3    state  the future of `first`.........
//! in state 4    state  the future of `second`..
//! ```
//!
//! It is like an enum, but for one thing: a local cannot move when the state changes, since there
//! may be pointers to it. So the *prefix* has the captures, the state, and each local that two states
//! hold. After it, the other locals of each state lie over those of all the rest.
//!
//! These are rustc's choices too.

use hir::Repr;
use types::Layout;
use types::coroutine::States;
use types::layout::{FieldLayout, VariantLayout};

use crate::order;
use crate::pieces::{Field, memory};
use crate::structs::{of_struct, place_fields};

/// `fields` are the captures, the state, and then one for each saved local.
pub(crate) fn of_future(fields: &[Field], states: &States) -> Layout {
    let first_saved = fields.len() - states.saved.len();
    let homes = homes(states);
    let home_of = |index: usize| homes[index.checked_sub(first_saved)?];
    let group =
        |home| (0..fields.len()).filter(|&index| home_of(index) == home).collect::<Vec<_>>();

    let mut placed: Vec<_> = fields.iter().map(|&(ty, _)| FieldLayout { ty, offset: 0 }).collect();
    let mut place = |group: Vec<usize>, arrange: &dyn Fn(&[Field]) -> Layout| {
        let layout = arrange(&group.iter().map(|&index| fields[index].clone()).collect::<Vec<_>>());
        for (index, field) in group.into_iter().zip(&layout.variants[0].fields) {
            placed[index] = *field;
        }
        layout
    };

    let prefix = place(group(None), &|fields| of_struct(fields, Repr::default(), false));
    let mut size = prefix.size;
    let mut align = prefix.align;
    for suspension in 0..states.suspensions.len() {
        let state = place(group(Some(suspension)), &|fields| {
            place_fields(
                fields,
                &order::after_tag(fields, Repr::default()),
                prefix.size,
                Repr::default(),
            )
        });
        size = size.max(state.size);
        align = align.max(state.align);
    }

    // It lends no niche, and is never held in registers: most of it may be uninitialised.
    let variants = vec![VariantLayout { fields: placed, ..VariantLayout::default() }];
    Layout { variants, ..memory(size.next_multiple_of(align), align) }
}

/// For each saved local, the one suspension that it belongs to, or `None` if it goes in the prefix.
fn homes(states: &States) -> Vec<Option<usize>> {
    let only_holder = |local: usize| {
        let all = states.suspensions.iter().enumerate();
        let mut holders = all.filter(|(_, suspension)| suspension.saved.contains(&local));
        let (first, _) = holders.next()?;
        holders.next().is_none().then_some(first)
    };
    let mut homes: Vec<Option<usize>> = (0..states.saved.len()).map(only_holder).collect();

    // Two that meet between their states cannot share bytes. The more sociable one moves out.
    for (one, others) in states.conflicts.iter().enumerate() {
        for &other in others {
            if homes[one].is_some() && homes[other].is_some() && homes[one] != homes[other] {
                let is_more_sociable = others.len() > states.conflicts[other].len();
                homes[if is_more_sociable { one } else { other }] = None;
            }
        }
    }

    // With nothing to overlap, one struct of them all has the fewest gaps.
    let mut in_use = homes.iter().flatten();
    let first = in_use.next();
    if in_use.all(|home| Some(home) == first) {
        homes.fill(None);
    }
    homes
}
