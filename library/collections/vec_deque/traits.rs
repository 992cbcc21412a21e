//! A queue compares, prints and converts like any other sequence.

use super::{IntoIter, Iter, IterMut, VecDeque};
use crate::collections::shared::*;
use crate::ops::{Index, IndexMut};

sequence_traits!(VecDeque);

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("Out of bounds access")
    }
}

impl<T> IndexMut<usize> for VecDeque<T> {
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.get_mut(index).expect("Out of bounds access")
    }
}

impl<T> Extend<T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        let elements = elements.into_iter();
        self.reserve(elements.size_hint().0);
        elements.for_each(|element| self.push_back(element));
    }
}

macro_rules! equal_to_slices {
    ($($Other:ty $(, $N:ident)?;)*) => {$(
        impl<T: PartialEq<U>, U $(, const $N: usize)?> PartialEq<$Other> for VecDeque<T> {
            fn eq(&self, other: &$Other) -> bool {
                self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| *a == *b)
            }
        }
    )*};
}

equal_to_slices! { Vec<U>; &[U]; &mut [U]; [U; N], N; &[U; N], N; &mut [U; N], N; }
