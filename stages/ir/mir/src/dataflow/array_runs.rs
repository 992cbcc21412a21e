//! Cuts an array into the runs of elements that are always moved together.
//!
//! ```text
//! let [first, middle @ .., last] = row;        row[0]    row[1..len - 1]    row[len - 1]
//! ```
//!
//! An array may have 2⁶⁴ elements, so it cannot always have a move path for each. Only patterns
//! move elements, and the places where they start or end are enough.

use std::collections::BTreeSet;

use base::HashMap;
use types::TyKind;

use crate::{Body, Place, Projection};

/// Up to this length each element is a run, and is dropped in the order in which rustc drops it.
const SHORT: u64 = 256;

/// For each length of array, the positions at which some pattern of the body cuts one.
#[derive(Default)]
pub(super) struct ArrayRuns(HashMap<u64, BTreeSet<u64>>);

impl ArrayRuns {
    pub(super) fn new(body: &Body) -> ArrayRuns {
        let mut runs = ArrayRuns::default();
        body.visit_places(|place, _| {
            for (position, step) in place.projection.iter().enumerate() {
                if let Projection::ConstantIndex { .. } | Projection::Subslice { .. } = step
                    && let Some(length) = length_of(body, place.prefix(position))
                    && let Some(taken) = step.elements_of(place.prefix(position).ty(&body.locals))
                {
                    runs.0.entry(length).or_default().extend([taken.start, taken.end]);
                }
            }
        });
        runs
    }

    /// The runs that make up an array, less `from` elements at its start and `to` at its end.
    /// `None` for a slice.
    pub(super) fn of(&self, body: &Body, array: Place, from: u64, to: u64) -> Option<Vec<Place>> {
        let length = length_of(body, array)?;
        let element = |offset| array.project(Projection::array_element(offset));
        if length <= SHORT {
            return Some((from..length - to).map(element).collect());
        }

        let mut edges = BTreeSet::from([from, length - to]);
        if let Some(cuts) = self.0.get(&length) {
            edges.extend(cuts.range(from..length - to));
        }
        let run = |(&start, &end): (&u64, &u64)| match end - start {
            1 => element(start),
            _ => array.project(Projection::Subslice { from: start, to: length - end }),
        };
        Some(edges.iter().zip(edges.iter().skip(1)).map(run).collect())
    }
}

fn length_of(body: &Body, array: Place) -> Option<u64> {
    let TyKind::Array(_, length) = array.ty(&body.locals).kind() else { return None };
    length.as_usize()
}
