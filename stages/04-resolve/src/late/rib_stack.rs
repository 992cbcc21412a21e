//! The stack of ribs, with an index of its variables by their spelling.
//!
//! A long function has thousands of variables. If each name had to pass them all, resolving it would
//! take time in the square of its length.

use std::ops::Deref;

use base::{HashMap, Symbol};

use super::ribs::Rib;

#[derive(Default)]
pub struct RibStack {
    all: Vec<Rib>,
    /// Where the variables of each spelling are, and under `None`, every other rib.
    positions: HashMap<Option<Symbol>, Vec<usize>>,
}

impl RibStack {
    pub fn push(&mut self, rib: Rib) {
        self.positions.entry(spelling(rib)).or_default().push(self.all.len());
        self.all.push(rib);
    }

    pub fn extend(&mut self, ribs: impl IntoIterator<Item = Rib>) {
        for rib in ribs {
            self.push(rib);
        }
    }

    pub fn truncate(&mut self, depth: usize) {
        for rib in self.all.drain(depth..) {
            self.positions.entry(spelling(rib)).or_default().pop();
        }
    }

    /// The ribs from the innermost out, less the variables that are not spelled like `name`.
    pub fn outwards(&self, name: Symbol) -> impl Iterator<Item = Rib> {
        // Both lists are in order, so the innermost rib that is left is the last of one of them.
        let of = |key| self.positions.get(&key).map_or(&[][..], Vec::as_slice);
        let mut variables = of(Some(name));
        let mut others = of(None);
        std::iter::from_fn(move || {
            let inner = if variables.last() > others.last() { &mut variables } else { &mut others };
            Some(self.all[*inner.split_off_last()?])
        })
    }
}

impl Deref for RibStack {
    type Target = [Rib];

    fn deref(&self) -> &[Rib] {
        &self.all
    }
}

fn spelling(rib: Rib) -> Option<Symbol> {
    if let Rib::Variable(variable, _) = rib { Some(variable.name) } else { None }
}
