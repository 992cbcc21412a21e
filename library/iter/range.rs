//! Ranges as iterators, over any type that can be counted through.

use crate::mem;
use crate::ops::{Range, RangeFrom, RangeInclusive};

/// A type whose values can be counted through, so that its ranges are iterators.
#[unstable]
pub trait Step: Clone + PartialOrd {
    /// Given `start <= end`, how far apart they are, if a `usize` can say.
    fn distance(start: &Self, end: &Self) -> Option<usize>;

    /// Given that the result exists, the value `count` steps on.
    fn forward(&self, count: usize) -> Self;

    /// The value so many steps before.
    fn backward(&self, count: usize) -> Self;

    /// The next value, which may overflow.
    fn successor(&self) -> Self;
}

macro_rules! step {
    ($($t:ty, $unsigned:ty;)*) => {$(
        impl Step for $t {
            #[inline]
            fn distance(start: &$t, end: &$t) -> Option<usize> {
                let distance = end.wrapping_sub(*start) as $unsigned;
                if distance as u128 <= usize::MAX as u128 { Some(distance as usize) } else { None }
            }

            #[inline]
            fn forward(&self, count: usize) -> $t { crate::intrinsics::wrapping_add(*self, count as $t) }

            #[inline]
            fn backward(&self, count: usize) -> $t { crate::intrinsics::wrapping_sub(*self, count as $t) }

            #[inline]
            fn successor(&self) -> $t { *self + 1 }
        }
    )*};
}

step! {
    u8, u8; u16, u16; u32, u32; u64, u64; u128, u128; usize, usize;
    i8, u8; i16, u16; i32, u32; i64, u64; i128, u128; isize, usize;
}

/// Characters are counted as though the 0x800 surrogates had never been allotted.
#[inline]
fn rank(c: char) -> usize {
    if (c as usize) < 0xD800 { c as usize } else { c as usize - 0x800 }
}

#[inline]
fn with_rank(rank: usize) -> char {
    let code = if rank < 0xD800 { rank } else { rank + 0x800 };
    char::from_u32(code as u32).expect("overflow in `Step::forward`")
}

impl Step for char {
    #[inline]
    fn distance(start: &char, end: &char) -> Option<usize> {
        Some(rank(*end) - rank(*start))
    }

    #[inline]
    fn forward(&self, count: usize) -> char {
        with_rank(rank(*self) + count)
    }

    #[inline]
    fn backward(&self, count: usize) -> char {
        with_rank(rank(*self) - count)
    }

    #[inline]
    fn successor(&self) -> char {
        self.forward(1)
    }
}

/// What a range with two ends can answer without counting.
macro_rules! at_a_glance {
    () => {
        fn count(self) -> usize {
            self.size_hint().1.expect("count overflowed usize")
        }

        fn last(mut self) -> Option<A> {
            self.next_back()
        }

        fn min(mut self) -> Option<A> {
            self.next()
        }

        fn max(mut self) -> Option<A> {
            self.next_back()
        }
    };
}

impl<A: Step> Iterator for Range<A> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        if self.start < self.end {
            let next = self.start.forward(1);
            Some(mem::replace(&mut self.start, next))
        } else {
            None
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = if self.start < self.end { A::distance(&self.start, &self.end) } else { Some(0) };
        (len.unwrap_or(usize::MAX), len)
    }

    fn __has_true_hint(&self) -> bool {
        true
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        let len = self.size_hint().0;
        if n >= len {
            self.start = self.start.forward(len);
            return self.next();
        }
        let item = self.start.forward(n);
        self.start = item.forward(1);
        Some(item)
    }

    at_a_glance!();
}

impl<A: Step> DoubleEndedIterator for Range<A> {
    fn next_back(&mut self) -> Option<A> {
        if self.start < self.end {
            self.end = self.end.backward(1);
            Some(self.end.clone())
        } else {
            None
        }
    }

    fn nth_back(&mut self, n: usize) -> Option<A> {
        self.end = self.end.backward(n.min(self.size_hint().0));
        self.next_back()
    }
}

/// Only for the types whose ranges are no longer than a `usize` can say, on the machines of today.
macro_rules! exact_size {
    ($Range:ident: $($t:ty)*) => {$(
        impl ExactSizeIterator for $Range<$t> {
            #[inline]
            fn len(&self) -> usize {
                self.size_hint().0
            }
        }
    )*};
}

exact_size!(Range: u8 u16 u32 usize i8 i16 i32 isize);

impl<A: Step> Iterator for RangeFrom<A> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        let next = self.start.successor();
        Some(mem::replace(&mut self.start, next))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn __has_true_hint(&self) -> bool {
        true
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        let target = self.start.forward(n);
        // A jump that wrapped round falls short, and then `successor` must meet the overflow.
        if target >= self.start && A::distance(&self.start, &target) == Some(n) {
            self.start = target;
        } else {
            (0..n).for_each(|_| self.start = self.start.successor());
        }
        self.next()
    }
}

impl<A: Step> Iterator for RangeInclusive<A> {
    type Item = A;

    /// Takes the last item apart, so that the loop has only one thing to test.
    fn fold<T, G: FnMut(T, A) -> T>(self, init: T, mut g: G) -> T {
        if self.is_empty() {
            return init;
        }
        let total = (self.start..self.end.clone()).fold(init, &mut g);
        g(total, self.end)
    }

    fn next(&mut self) -> Option<A> {
        if self.is_empty() {
            return None;
        }
        let item = self.start.clone();
        if self.start < self.end {
            self.start = item.forward(1);
        } else {
            self.exhausted = true;
        }
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.is_empty() {
            return (0, Some(0));
        }
        let len = A::distance(&self.start, &self.end).and_then(|distance| distance.checked_add(1));
        (len.unwrap_or(usize::MAX), len)
    }

    fn __has_true_hint(&self) -> bool {
        true
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        if !self.is_empty() && A::distance(&self.start, &self.end).is_some_and(|far| n < far) {
            let item = self.start.forward(n);
            self.start = item.forward(1);
            return Some(item);
        }
        if self.size_hint().1.is_some_and(|len| n >= len) {
            if !self.is_empty() {
                (self.start, self.exhausted) = (self.end.clone(), true);
            }
            return None;
        }
        self.start = self.start.forward(n);
        self.next()
    }

    at_a_glance!();
}

impl<A: Step> DoubleEndedIterator for RangeInclusive<A> {
    fn next_back(&mut self) -> Option<A> {
        if self.is_empty() {
            return None;
        }
        let item = self.end.clone();
        if self.start < self.end {
            self.end = item.backward(1);
        } else {
            self.exhausted = true;
        }
        Some(item)
    }

    fn nth_back(&mut self, n: usize) -> Option<A> {
        if self.size_hint().1.is_some_and(|len| n >= len) {
            if !self.is_empty() {
                (self.end, self.exhausted) = (self.start.clone(), true);
            }
            return None;
        }
        self.end = self.end.backward(n);
        self.next_back()
    }
}

exact_size!(RangeInclusive: u8 u16 i8 i16);

impl<A: Step> super::FusedIterator for Range<A> {}
impl<A: Step> super::FusedIterator for RangeFrom<A> {}
impl<A: Step> super::FusedIterator for RangeInclusive<A> {}
