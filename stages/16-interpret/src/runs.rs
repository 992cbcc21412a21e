//! A value for each byte of an allocation, stored once for each run of bytes that have the same.
//!
//! ```text
//! a a a a b b a a        =>        { 0: a, 4: b, 6: a }
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

/// Bytes before the first run have the default.
#[derive(Clone, Default)]
pub(crate) struct Runs<T> {
    by_start: BTreeMap<u64, T>,
}

impl<T: Clone + Default + PartialEq> Runs<T> {
    /// The values that some of these bytes have. The default may be left out.
    pub fn within(&self, bytes: &Range<u64>) -> impl Iterator<Item = &T> + use<'_, T> {
        let first = bytes.start;
        let backwards = self.by_start.range(..bytes.end).rev();
        let mut is_covered = false;
        backwards.map_while(move |(&start, value)| {
            let is_wanted = !is_covered;
            is_covered = start <= first;
            is_wanted.then_some(value)
        })
    }

    /// Changes the values of these bytes, and of no others.
    pub fn change(&mut self, bytes: &Range<u64>, mut change: impl FnMut(&mut T)) {
        self.split_at(bytes.start);
        self.split_at(bytes.end);
        for (_, value) in self.by_start.range_mut(bytes.clone()) {
            change(value);
        }
        self.join_equal_runs(bytes.start, bytes.end);
    }

    pub fn change_all(&mut self, change: impl FnMut(&mut T)) {
        self.by_start.values_mut().for_each(change);
        self.join_equal_runs(0, u64::MAX);
    }

    fn split_at(&mut self, byte: u64) {
        let value = match self.by_start.range(..=byte).next_back() {
            Some((&start, _)) if start == byte => return,
            Some((_, value)) => value.clone(),
            None => T::default(),
        };
        self.by_start.insert(byte, value);
    }

    /// Of the runs that start from `first` to `last`, removes each that is like the one before it.
    fn join_equal_runs(&mut self, first: u64, last: u64) {
        let mut needless = Vec::new();
        let mut backwards = self.by_start.range(..=last).rev().peekable();
        while let Some((&start, value)) = backwards.next()
            && start >= first
        {
            if backwards.peek().is_some_and(|&(_, before)| before == value) {
                needless.push(start);
            }
        }
        for start in needless {
            self.by_start.remove(&start);
        }
    }
}

pub(crate) fn overlap(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    let common = a.start.max(b.start)..a.end.min(b.end);
    (!common.is_empty()).then_some(common)
}
