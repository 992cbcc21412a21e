//! A value for each byte of an allocation, stored once for each run of bytes that have the same.
//!
//! ```text
//! a a a a b b a a        =>        [0: a, 4: b, 6: a]
//! ```
//!
//! Each page of bytes has a list of its own, so a new run never has many others to push aside.

use std::ops::Range;

const PAGE_SIZE: u64 = 256;

/// A byte has the default until it is changed.
#[derive(Clone, Default)]
pub(crate) struct Runs<T> {
    pages: Vec<Page<T>>,
    count: usize,
}

/// In the order of their starts. The last goes on to the end of the page.
#[derive(Clone, Default)]
struct Page<T>(Vec<Run<T>>);

#[derive(Clone)]
struct Run<T> {
    start: u64,
    value: T,
}

impl<T: Clone + Default + PartialEq> Runs<T> {
    /// The values that some of these bytes have. The default may be left out.
    pub fn within(&self, bytes: &Range<u64>) -> impl Iterator<Item = &T> {
        let Range { start, end } = pages_of(bytes);
        let pages = self.pages.get(start..end.min(self.pages.len())).unwrap_or_default();
        pages.iter().flat_map(|page| page.within(bytes)).map(|run| &run.value)
    }

    /// Changes the values of these bytes, and of no others.
    pub fn change(&mut self, bytes: &Range<u64>, mut change: impl FnMut(&mut T)) {
        let numbers = pages_of(bytes);
        if self.pages.len() < numbers.end {
            self.pages.resize_with(numbers.end, Page::default);
        }

        for number in numbers {
            let page = &mut self.pages[number];
            let page_start = number as u64 * PAGE_SIZE;
            self.count -= page.0.len();

            let first = page.split_at(bytes.start.max(page_start));
            let reaches_the_end = bytes.end >= page_start + PAGE_SIZE;
            let end = if reaches_the_end { page.0.len() } else { page.split_at(bytes.end) };
            for run in &mut page.0[first..end] {
                change(&mut run.value);
            }

            page.join_equal_runs(first..end + 1);
            self.count += page.0.len();
        }
    }

    pub fn change_all(&mut self, mut change: impl FnMut(&mut T)) {
        self.count = 0;
        for Page(runs) in &mut self.pages {
            for run in runs.iter_mut() {
                change(&mut run.value);
            }
            runs.dedup_by(|run, before| run.value == before.value);
            runs.shrink_to(2 * runs.len());
            self.count += runs.len();
        }
    }

    /// About how many of the interpreter's bytes it takes, if each value owns so many more.
    pub fn weight(&self, owned_by_value: usize) -> usize {
        self.pages.len() * size_of::<Page<T>>()
            + self.count * (size_of::<Run<T>>() + owned_by_value)
    }
}

impl<T: Clone + Default + PartialEq> Page<T> {
    fn within(&self, bytes: &Range<u64>) -> &[Run<T>] {
        let first = self.0.partition_point(|run| run.start <= bytes.start).saturating_sub(1);
        let count = self.0[first..].iter().take_while(|run| run.start < bytes.end).count();
        &self.0[first..first + count]
    }

    /// Makes a run start at this byte, and gives its position.
    fn split_at(&mut self, byte: u64) -> usize {
        let position = self.0.partition_point(|run| run.start < byte);
        if self.0.get(position).is_none_or(|run| run.start != byte) {
            let value = self.0[..position].last().map(|run| run.value.clone()).unwrap_or_default();
            self.0.insert(position, Run { start: byte, value });
        }
        position
    }

    /// Of the runs at these positions, removes each that is like the one before it.
    fn join_equal_runs(&mut self, positions: Range<usize>) {
        for position in (positions.start.max(1)..positions.end.min(self.0.len())).rev() {
            if self.0[position].value == self.0[position - 1].value {
                self.0.remove(position);
            }
        }
    }
}

fn pages_of(bytes: &Range<u64>) -> Range<usize> {
    (bytes.start / PAGE_SIZE) as usize..bytes.end.div_ceil(PAGE_SIZE) as usize
}

pub(crate) fn overlap(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    let common = a.start.max(b.start)..a.end.min(b.end);
    (!common.is_empty()).then_some(common)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_hold_what_a_plain_list_of_bytes_would() {
        const SIZE: u64 = 3 * PAGE_SIZE + 7;
        let mut runs = Runs::<u64>::default();
        let mut plain = [0; SIZE as usize];
        for round in 0..500 {
            let start = round * 131 % SIZE;
            let bytes = start..SIZE.min(start + 1 + round * round % 300);
            let change = |value: &mut u64| *value = (*value + round) % 3;
            runs.change(&bytes, change);
            plain[bytes.start as usize..bytes.end as usize].iter_mut().for_each(change);

            for (byte, &expected) in (0..).zip(&plain) {
                assert_eq!(runs.within(&(byte..byte + 1)).sum::<u64>(), expected);
            }
        }
        assert_eq!(runs.count, runs.pages.iter().map(|page| page.0.len()).sum::<usize>());
    }
}
