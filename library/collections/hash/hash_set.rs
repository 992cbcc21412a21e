//! A set kept as a hash map whose values are `()`.

use super::hash_map::{self, HashMap};
use super::table::Sweep;
use crate::borrow::Borrow;
use crate::collections::entry::set_lookups;
use crate::collections::shared::*;
use crate::fmt::{self, Debug};
use crate::hash::{BuildHasher, Hash, RandomState};
use crate::iter::FusedIterator;

/// Distinct values, in no particular order.
#[derive(Clone)]
pub struct HashSet<T, S = RandomState> {
    map: HashMap<T, (), S>,
}

impl<T> HashSet<T, RandomState> {
    /// An empty set, which holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty set with room for `capacity` members.
    pub fn with_capacity(capacity: usize) -> Self {
        HashSet { map: HashMap::with_capacity(capacity) }
    }
}

impl<T, S> HashSet<T, S> {
    /// An empty set that hashes with `hasher`.
    pub const fn with_hasher(hasher: S) -> Self {
        HashSet { map: HashMap::with_hasher(hasher) }
    }

    /// An empty set with room for `capacity` members, that hashes with `hasher`.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        HashSet { map: HashMap::with_capacity_and_hasher(capacity, hasher) }
    }

    /// What the set hashes with.
    pub fn hasher(&self) -> &S {
        self.map.hasher()
    }

    size_methods!(map);
    capacity_method!(map);

    /// Each member.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.map.iter())
    }

    /// Moves out every member, and keeps the room.
    pub fn drain(&mut self) -> Drain<'_, T> {
        Drain(self.map.drain())
    }

    /// Moves out the members that are `wanted`, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&T) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, T, F> {
        ExtractIf { sweep: self.map.store.sweep(), wanted }
    }

    /// Drops the members that `keep` refuses.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.map.retain(|member, _| keep(member))
    }
}

impl<T: Eq + Hash, S: BuildHasher> HashSet<T, S> {
    set_lookups!(Hash + Eq);
    reserve_methods!(map);

    /// The members that are not in `other`.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T, S> {
        Difference { rest: self.iter(), other }
    }

    /// The members of one set but not both.
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T, S> {
        SymmetricDifference { first: self.difference(other), second: other.difference(self) }
    }

    /// The members of both sets.
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T, S> {
        let (small, large) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        Intersection { rest: small.iter(), other: large }
    }

    /// The members of either set.
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T, S> {
        let (small, large) = if self.len() < other.len() { (self, other) } else { (other, self) };
        Union { first: large.iter(), second: small.difference(large) }
    }
}

impl<T, S: Default> Default for HashSet<T, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<T: Eq + Hash, S: BuildHasher> PartialEq for HashSet<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map
    }
}

impl<T: Eq + Hash, S: BuildHasher> Eq for HashSet<T, S> {}

impl<T: Eq + Hash, S: BuildHasher> Extend<T> for HashSet<T, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        self.map.extend(members.into_iter().map(|member| (member, ())))
    }
}

impl<T: Eq + Hash, const N: usize> From<[T; N]> for HashSet<T, RandomState> {
    fn from(members: [T; N]) -> Self {
        Self::from_iter(members)
    }
}

extend_by_copying!([T: 'a + Eq + Hash + Copy, S: BuildHasher] HashSet<T, S>);
collect_by_extending!([T: Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, T);
set_operators!([T: Eq + Hash + Clone, S: BuildHasher + Default] HashSet<T, S>);
debug_entries!([T: Debug, S] HashSet<T, S>, debug_set);
into_iterator!([T, S] HashSet<T, S> => IntoIter<T>, |set| IntoIter(set.map.into_iter()));
into_iterator!(['a, T, S] &'a HashSet<T, S> => Iter<'a, T>, |set| set.iter());

projection! {
    /// The members of a set.
    Iter['a, T](hash_map::Iter<'a, T, ()>) -> &'a T = |pair| pair.0; exact cloneable
}
projection! {
    /// The members, moved out of a set.
    IntoIter[T](hash_map::IntoIter<T, ()>) -> T = |pair| pair.0; exact
}
projection! {
    /// The members, moved out of a set that lives on.
    Drain['a, T](hash_map::Drain<'a, T, ()>) -> T = |pair| pair.0; exact
}
debug_rest!([T: Debug] IntoIter<T>, |all| all.0.0.rest().map(|pair| &pair.0));
debug_rest!([T: Debug] Drain<'_, T>, |all| all.0.0.rest().map(|pair| &pair.0));

/// The members that a test picks, moved out of a set.
pub struct ExtractIf<'a, T, F> {
    sweep: Sweep<'a, (T, ())>,
    wanted: F,
}

impl<T, F: FnMut(&T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.sweep.extract(|pair| (self.wanted)(&pair.0))?.0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.sweep.left))
    }
}

impl<T, F: FnMut(&T) -> bool> FusedIterator for ExtractIf<'_, T, F> {}
fmt::debug_opaque!([T: Debug, F] ExtractIf<'_, T, F>);

/// Defines the iterator for an operation on two sets.
macro_rules! operation {
    (
        $(#[$doc:meta])* $Name:ident { $($field:ident: $Type:ty),* }
        |$this:ident| $next:expr, $hint:expr
    ) => {
        $(#[$doc])*
        pub struct $Name<'a, T, S> {
            $($field: $Type),*
        }

        impl<'a, T: Eq + Hash, S: BuildHasher> Iterator for $Name<'a, T, S> {
            type Item = &'a T;

            fn next(&mut self) -> Option<&'a T> {
                let $this = self;
                $next
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let $this = self;
                $hint
            }
        }

        impl<T: Eq + Hash, S: BuildHasher> FusedIterator for $Name<'_, T, S> {}

        impl<T, S> Clone for $Name<'_, T, S> {
            fn clone(&self) -> Self {
                $Name { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl<T: Debug + Eq + Hash, S: BuildHasher> Debug for $Name<'_, T, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    };
}

operation! {
    /// The members of one set that another lacks.
    Difference { rest: Iter<'a, T>, other: &'a HashSet<T, S> }
    |this| this.rest.find(|member| !this.other.contains::<T>(member)),
    (0, Some(this.rest.len()))
}
operation! {
    /// The members that two sets share.
    Intersection { rest: Iter<'a, T>, other: &'a HashSet<T, S> }
    |this| this.rest.find(|member| this.other.contains::<T>(member)),
    (0, Some(this.rest.len()))
}
operation! {
    /// The members of either of two sets.
    Union { first: Iter<'a, T>, second: Difference<'a, T, S> }
    |this| this.first.next().or_else(|| this.second.next()),
    (this.first.len(), Some(this.first.len() + this.second.rest.len()))
}
operation! {
    /// The members of exactly one of two sets.
    SymmetricDifference { first: Difference<'a, T, S>, second: Difference<'a, T, S> }
    |this| this.first.next().or_else(|| this.second.next()),
    (0, Some(this.first.rest.len() + this.second.rest.len()))
}
