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
//! These are rustc's choices too. `future_sizes` tells what each has cost. Where `future_packing`
//! does better without a prefix, its layout is taken.

use hir::Repr;
use query::Cx;
use types::coroutine::States;
use types::layout::{FieldLayout, VariantLayout};
use types::{Layout, Ty};

use crate::pieces::{Field, memory};
use crate::structs::{of_struct, place_fields};
use crate::{future_packing, future_sizes, order};

/// Where a saved local goes, and why. All but the first are in the prefix.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    /// The one suspension that holds it.
    Suspension(usize),
    SeveralHoldIt,
    /// It is alive together with this local of another suspension.
    Meets(usize),
    NothingToShare,
}

impl Home {
    pub fn suspension(self) -> Option<usize> {
        if let Home::Suspension(suspension) = self { Some(suspension) } else { None }
    }
}

/// `fields` are the captures, the state, and then one for each saved local.
pub(crate) fn of_future(cx: &Cx, ty: Ty, fields: &[Field], states: &States) -> Layout {
    let first_saved = fields.len() - states.saved.len();
    let homes = homes(states);
    let home_of = |index: usize| homes[index.checked_sub(first_saved)?].suspension();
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
    let layout = Layout { variants, ..memory(size.next_multiple_of(align), align) };
    let packed = future_packing::packed(fields, states);
    if cx.journal().is_on() {
        future_sizes::explain(cx, ty, fields, &homes, &layout, &packed);
    }
    if packed.size < layout.size { packed } else { layout }
}

fn homes(states: &States) -> Vec<Home> {
    let by_holders = |local: usize| {
        let all = states.suspensions.iter().enumerate();
        let mut holders = all.filter(|(_, suspension)| suspension.saved.contains(&local));
        match (holders.next(), holders.next()) {
            (Some((only, _)), None) => Home::Suspension(only),
            _ => Home::SeveralHoldIt,
        }
    };
    let mut homes: Vec<Home> = (0..states.saved.len()).map(by_holders).collect();

    // Two that meet between their states cannot share bytes. The more sociable one moves out.
    for (one, others) in states.conflicts.iter().enumerate() {
        for &other in others {
            if let (Home::Suspension(own), Home::Suspension(theirs)) = (homes[one], homes[other])
                && own != theirs
            {
                let is_more_sociable = others.len() > states.conflicts[other].len();
                let (leaves, stays) = if is_more_sociable { (one, other) } else { (other, one) };
                homes[leaves] = Home::Meets(stays);
            }
        }
    }

    // With nothing to overlap, one struct of them all has the fewest gaps.
    let mut in_use = homes.iter().filter_map(|home| home.suspension());
    let first = in_use.next();
    if in_use.all(|suspension| Some(suspension) == first) {
        for home in homes.iter_mut().filter(|home| home.suspension().is_some()) {
            *home = Home::NothingToShare;
        }
    }
    homes
}
