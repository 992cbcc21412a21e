//! A value for each byte of an allocation, where most bytes have the same as some others.
//!
//! ```text
//! a b a b a a c c        =>        0 1 0 1 0 0 2 2        with the palette [a, b, c]
//! ```
//!
//! A value is some dozens of bytes long, and a place in a palette is one. Each page of bytes has a
//! palette of its own, so that one byte is enough, and so that a value is soon found there.

use std::mem;
use std::ops::Range;

const PAGE_SIZE: usize = 256;

/// A byte has the default until it is changed.
#[derive(Clone, Default)]
pub(crate) struct PerByte<T> {
    pages: Vec<Page<T>>,
    /// The lengths of the pages' lists, added up.
    choices: usize,
    entries: usize,
}

#[derive(Clone, Default)]
struct Page<T> {
    /// For each byte up to the last that was changed, the position of its value.
    choices: Vec<u8>,
    palette: Vec<Entry<T>>,
}

#[derive(Clone)]
struct Entry<T> {
    value: T,
    /// How many bytes have it. With none, its place is free.
    users: usize,
}

impl<T: Clone + Default + PartialEq> PerByte<T> {
    /// The values that some of these bytes have. The default may be left out.
    pub fn within(&self, bytes: &Range<u64>) -> impl Iterator<Item = &T> {
        pages_of(bytes)
            .map_while(|(number, part)| Some(self.pages.get(number)?.within(part)))
            .flatten()
    }

    pub fn is_untouched(&self) -> bool {
        self.pages.is_empty()
    }

    /// Changes the values of these bytes, and of no others.
    pub fn change(&mut self, bytes: &Range<u64>, mut change: impl FnMut(&mut T)) {
        for (number, part) in pages_of(bytes) {
            if self.pages.len() <= number {
                make_room_for_one(&mut self.pages);
                self.pages.resize_with(number + 1, Page::default);
            }
            let page = &mut self.pages[number];
            self.choices -= page.choices.len();
            self.entries -= page.palette.len();

            page.change(part, &mut change);

            self.choices += page.choices.len();
            self.entries += page.palette.len();
        }
    }

    /// Values that become equal are kept once from then on.
    pub fn change_all(&mut self, mut change: impl FnMut(&mut T)) {
        for page in &mut self.pages {
            page.change_all(&mut change);
        }
        self.entries = self.pages.iter().map(|page| page.palette.len()).sum();
    }

    /// About how many of the interpreter's bytes it takes, if each value owns so many more.
    pub fn weight(&self, owned_by_value: usize) -> usize {
        let entry = size_of::<Entry<T>>() + owned_by_value;
        self.pages.len() * size_of::<Page<T>>() + self.choices + self.entries * entry
    }
}

impl<T: Clone + Default + PartialEq> Page<T> {
    fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = &T> {
        let choices = self.choices.get(bytes.start..bytes.end.min(self.choices.len()));
        let runs = choices.unwrap_or_default().chunk_by(u8::eq);
        runs.map(|run| &self.palette[usize::from(run[0])].value)
    }

    fn change(&mut self, bytes: Range<usize>, change: &mut impl FnMut(&mut T)) {
        if self.choices.len() < bytes.end {
            let default = add(&mut self.palette, T::default(), bytes.end - self.choices.len());
            self.choices.resize(bytes.end, default);
        }

        for run in self.choices[bytes].chunk_by_mut(u8::eq) {
            let old = &mut self.palette[usize::from(run[0])];
            old.users -= run.len();
            let mut value =
                if old.users == 0 { mem::take(&mut old.value) } else { old.value.clone() };

            change(&mut value);
            run.fill(add(&mut self.palette, value, run.len()));
        }
    }

    fn change_all(&mut self, change: &mut impl FnMut(&mut T)) {
        let mut moved_to = [0; PAGE_SIZE];
        for (position, mut entry) in mem::take(&mut self.palette).into_iter().enumerate() {
            if entry.users > 0 {
                change(&mut entry.value);
                moved_to[position] = add(&mut self.palette, entry.value, entry.users);
            }
        }
        for choice in &mut self.choices {
            *choice = moved_to[usize::from(*choice)];
        }
    }
}

/// Gives a value so many more users, and says where it is.
fn add<T: PartialEq>(palette: &mut Vec<Entry<T>>, value: T, users: usize) -> u8 {
    let is_equal = |entry: &Entry<T>| entry.users > 0 && entry.value == value;
    let position = if let Some(equal) = palette.iter().position(is_equal) {
        palette[equal].users += users;
        equal
    } else if let Some(free) = palette.iter().position(|entry| entry.users == 0) {
        palette[free] = Entry { value, users };
        free
    } else {
        make_room_for_one(palette);
        palette.push(Entry { value, users });
        palette.len() - 1
    };
    u8::try_from(position).expect("a page has no more values than bytes")
}

/// Most lists here stay at one or two, and `push` alone would make room for four.
fn make_room_for_one<T>(list: &mut Vec<T>) {
    if list.len() < 2 {
        list.reserve_exact(1);
    }
}

/// The number of each page that has some of these bytes, and their positions in it.
fn pages_of(bytes: &Range<u64>) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
    let Range { start, end } = bytes.start as usize..bytes.end as usize;
    (start / PAGE_SIZE..end.div_ceil(PAGE_SIZE)).map(move |number| {
        let first = number * PAGE_SIZE;
        (number, start.saturating_sub(first)..(end - first).min(PAGE_SIZE))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_hold_what_a_plain_list_would() {
        const SIZE: u64 = 3 * PAGE_SIZE as u64 + 7;
        let mut paged = PerByte::<u64>::default();
        let mut plain = [0; SIZE as usize];
        for round in 0..500 {
            let start = round * 131 % SIZE;
            let bytes = start..SIZE.min(start + 1 + round * round % 300);
            let change = |value: &mut u64| *value = (*value + round) % 30;
            paged.change(&bytes, change);
            plain[bytes.start as usize..bytes.end as usize].iter_mut().for_each(change);
            if round % 50 == 0 {
                paged.change_all(|value| *value /= 2);
                plain = plain.map(|value| value / 2);
            }

            for (byte, &expected) in (0..).zip(&plain) {
                assert_eq!(paged.within(&(byte..byte + 1)).sum::<u64>(), expected);
            }
        }
    }

    #[test]
    fn every_byte_can_have_a_value_of_its_own() {
        let mut paged = PerByte::<u64>::default();
        for round in 1..=2 {
            for byte in 0..1_000 {
                paged.change(&(byte..byte + 1), |value| *value = round * 1_000 + byte);
            }
        }
        assert!(paged.within(&(0..1_000)).copied().eq(2_000..3_000));
    }

    #[test]
    fn values_that_alternate_take_little_room() {
        const SIZE: u64 = 100_000;
        let mut paged = PerByte::<[u64; 8]>::default();
        for byte in (0..SIZE).step_by(2) {
            paged.change(&(byte..byte + 1), |value| *value = [1; 8]);
        }
        assert!(paged.weight(0) < 2 * SIZE as usize);
    }
}
