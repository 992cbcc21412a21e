//! What the two propagation passes know about some places, at one point of a body.
//!
//! ```text
//! a = 1; b = 2; if c { b = 3 }          afterwards:  a is 1, and nothing is known of b
//! ```
//!
//! A fact must be true on *every* path, so where paths meet only the shared facts are kept.
//! Forgetting is always safe. So only the latest facts are remembered, and a statement costs no
//! more in a long function than in a short one.

use std::collections::VecDeque;

use mir::dataflow::Facts;
use mir::{Local, Place};

const MOST_FACTS: usize = 48;

#[derive(Clone)]
pub(crate) struct Known<Value>(VecDeque<(Place, Value)>);

impl<Value: Copy> Known<Value> {
    pub fn nothing() -> Known<Value> {
        Known(VecDeque::new())
    }

    pub fn about(&self, place: Place) -> Option<Value> {
        self.facts().find(|fact| fact.0 == place).map(|(_, value)| value)
    }

    pub fn facts(&self) -> impl Iterator<Item = (Place, Value)> {
        self.0.iter().copied()
    }

    pub fn learn(&mut self, place: Place, value: Value) {
        if self.0.len() == MOST_FACTS {
            self.0.pop_front();
        }
        self.0.push_back((place, value));
    }

    /// Drops the facts that `is_stale` picks, by the local that each is about and by its value.
    pub fn forget(&mut self, is_stale: impl Fn(Local, Value) -> bool) {
        self.0.retain(|&(place, value)| !is_stale(place.local, value));
    }
}

impl<Value: Copy + PartialEq> Facts for Known<Value> {
    fn join(&mut self, other: &Self) -> bool {
        let before = self.0.len();
        self.0.retain(|fact| other.0.contains(fact));
        self.0.len() < before
    }
}
