//! Finding things in a slice: by halving if it is sorted, and at its ends.

use crate::cmp::Ordering;
use crate::intrinsics;

impl<T> [T] {
    /// How many elements pass `is_before`, given that those all come first.
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut is_before: P) -> usize {
        let order = |element| if is_before(element) { Ordering::Less } else { Ordering::Greater };
        let (Ok(index) | Err(index)) = self.binary_search_by(order);
        index
    }

    /// Of several equal elements, this finds the last.
    pub fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(
        &'a self,
        mut compare: F,
    ) -> Result<usize, usize> {
        // The number of rounds does not depend on the answers, so no branch needs to.
        let (mut low, mut size) = (0, self.len());
        while size > 1 {
            let middle = low + size / 2;
            let is_past = compare(unsafe { self.get_unchecked(middle) }).is_gt();
            low = intrinsics::select_unpredictable(is_past, low, middle);
            size -= size / 2;
        }
        match self.get(low).map(compare) {
            Some(Ordering::Equal) => Ok(low),
            order => Err(low + matches!(order, Some(Ordering::Less)) as usize),
        }
    }

    /// Where a value is in a sorted slice, or else where it belongs.
    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|element| T::cmp(element, wanted))
    }

    /// `binary_search` in a slice that is sorted by a key.
    pub fn binary_search_by_key<'a, B: Ord, F: FnMut(&'a T) -> B>(
        &'a self,
        wanted: &B,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|element| B::cmp(&key(element), wanted))
    }

    /// Whether no element is less than the one before.
    pub fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        self.iter().is_sorted()
    }

    /// Whether a closure accepts each pair of neighbours.
    pub fn is_sorted_by<'a, F: FnMut(&'a T, &'a T) -> bool>(&'a self, mut in_order: F) -> bool {
        self.iter().is_sorted_by(|a, b| in_order(*a, *b))
    }

    /// Whether the keys are sorted.
    pub fn is_sorted_by_key<'a, F: FnMut(&'a T) -> K, K: PartialOrd>(&'a self, key: F) -> bool {
        self.iter().is_sorted_by_key(key)
    }

    /// What follows a prefix, if it is there.
    pub fn strip_prefix<P: SlicePattern<Item = T> + ?Sized>(&self, prefix: &P) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let prefix = prefix.pattern();
        if self.starts_with(prefix) { Some(&self[prefix.len()..]) } else { None }
    }

    /// What precedes a suffix, if it is there.
    pub fn strip_suffix<P: SlicePattern<Item = T> + ?Sized>(&self, suffix: &P) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let suffix = suffix.pattern();
        if self.ends_with(suffix) { Some(&self[..self.len() - suffix.len()]) } else { None }
    }

    /// The index of the element that a reference points to.
    #[track_caller]
    pub fn element_offset(&self, element: &T) -> Option<usize> {
        assert!(size_of::<T>() != 0, "elements are zero-sized");
        let bytes = (element as *const T).addr().wrapping_sub(self.as_ptr().addr());
        let index = bytes / size_of::<T>();
        (bytes % size_of::<T>() == 0 && index < self.len()).then_some(index)
    }
}

/// A slice or an array, as a prefix or suffix.
pub trait SlicePattern {
    /// The type of the elements.
    type Item;

    /// The elements to look for.
    fn pattern(&self) -> &[Self::Item];
}

impl<T> SlicePattern for [T] {
    type Item = T;

    fn pattern(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> SlicePattern for [T; N] {
    type Item = T;

    fn pattern(&self) -> &[T] {
        self
    }
}
