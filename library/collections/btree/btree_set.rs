//! A set kept as a B-tree map whose values are `()`.

use super::btree_map::{self, BTreeMap, Sweep};
use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::entry::set_lookups;
use crate::collections::shared::*;
use crate::fmt::{self, Debug};
use crate::iter::FusedIterator;
use crate::marker::{Invariant, PhantomData};
use crate::ops::RangeBounds;

/// Distinct values, in order.
#[derive(Clone)]
pub struct BTreeSet<T> {
    map: BTreeMap<T, ()>,
}

impl<T> BTreeSet<T> {
    /// An empty set, which holds no memory yet.
    pub const fn new() -> Self {
        BTreeSet { map: BTreeMap::new() }
    }

    size_methods!(map);

    /// Each member.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.map.iter())
    }
}

impl<T: Ord> BTreeSet<T> {
    set_lookups!(Ord);

    /// The least member.
    pub fn first(&self) -> Option<&T> {
        Some(self.map.first_key_value()?.0)
    }

    /// The greatest member.
    pub fn last(&self) -> Option<&T> {
        Some(self.map.last_key_value()?.0)
    }

    /// Takes out the least member.
    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.map.pop_first()?.0)
    }

    /// Takes out the greatest member.
    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.map.pop_last()?.0)
    }

    /// The members in `range`. Panics if it runs backwards.
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, T>
    where
        T: Borrow<Q>,
    {
        Range(self.map.range_of("BTreeSet", range))
    }

    /// Moves every member of `other` here.
    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map)
    }

    /// Moves `value` and all that follows it to a new set.
    pub fn split_off<Q: ?Sized + Ord>(&mut self, value: &Q) -> Self
    where
        T: Borrow<Q>,
    {
        BTreeSet { map: self.map.split_off(value) }
    }

    /// Moves out the members in `range` that are `wanted`, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&T) -> bool, R: RangeBounds<T>>(
        &mut self,
        range: R,
        wanted: F,
    ) -> ExtractIf<'_, T, R, F> {
        ExtractIf { sweep: self.map.sweep(range), wanted }
    }

    /// Drops the members that `keep` refuses.
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.map.retain(|member, _| keep(member))
    }

    /// The members that are not in `other`.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T> {
        Difference(self.merge(other), PhantomData)
    }

    /// The members of one set but not both.
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T> {
        SymmetricDifference(self.merge(other), PhantomData)
    }

    /// The members of both sets.
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T> {
        Intersection(self.merge(other), PhantomData)
    }

    /// The members of either set.
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T> {
        Union(self.merge(other), PhantomData)
    }

    fn merge<'a>(&'a self, other: &'a Self) -> Merge<'a, T> {
        Merge { left: Side::new(self), right: Side::new(other) }
    }
}

impl<T> Default for BTreeSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> Extend<T> for BTreeSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        for member in members {
            self.insert(member);
        }
    }
}

impl<T: Ord> FromIterator<T> for BTreeSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        BTreeSet { map: members.into_iter().map(|member| (member, ())).collect() }
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BTreeSet<T> {
    fn from(members: [T; N]) -> Self {
        Self::from_iter(members)
    }
}

extend_by_copying!([T: 'a + Ord + Copy] BTreeSet<T>);
set_operators!([T: Ord + Clone] BTreeSet<T>);
compare_in_order!(BTreeSet<T>);
debug_entries!([T: Debug] BTreeSet<T>, debug_set);
into_iterator!([T] BTreeSet<T> => IntoIter<T>, |set| IntoIter(set.map.into_iter()));
into_iterator!(['a, T] &'a BTreeSet<T> => Iter<'a, T>, |set| set.iter());

projection! {
    /// The members of a set, in order.
    Iter['a, T](btree_map::Iter<'a, T, ()>) -> &'a T = |pair| pair.0; exact reversible cloneable
}
projection! {
    /// The members, moved out of a set in order.
    IntoIter[T](btree_map::IntoIter<T, ()>) -> T = |pair| pair.0; exact reversible
}
projection! {
    /// The members in a range.
    Range['a, T](btree_map::Range<'a, T, ()>) -> &'a T = |pair| pair.0; reversible cloneable
}
debug_rest!([T: Debug] IntoIter<T>, |all| all.0.0.rest().map(|pair| &pair.0));

/// The members that a test picks, moved out of a set in order.
pub struct ExtractIf<'a, T, R, F> {
    sweep: Sweep<'a, T, (), R>,
    wanted: F,
}

impl<T: PartialOrd, R: RangeBounds<T>, F: FnMut(&T) -> bool> Iterator for ExtractIf<'_, T, R, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.sweep.extract(|member, _| (self.wanted)(member))?.0)
    }
}

impl<T, R, F> FusedIterator for ExtractIf<'_, T, R, F> where Self: Iterator {}
fmt::debug_opaque!([T: Debug, R, F] ExtractIf<'_, T, R, F>);

/// One of two sets that are being read side by side.
struct Side<'a, T> {
    set: &'a BTreeSet<T>,
    next: Option<&'a T>,
    rest: Range<'a, T>,
}

impl<'a, T: Ord> Side<'a, T> {
    /// How many members to step over before a search from the root is the quicker way.
    const PATIENCE: usize = 16;

    fn new(set: &'a BTreeSet<T>) -> Self {
        let mut rest = set.range::<T, _>(..);
        Side { set, next: rest.next(), rest }
    }

    fn advance(&mut self) -> Option<&'a T> {
        crate::mem::replace(&mut self.next, self.rest.next())
    }

    /// Passes every member that is less than `target`.
    fn skip_to(&mut self, target: &T) {
        for _ in 0..Self::PATIENCE {
            if self.next.is_none_or(|next| next >= target) {
                return;
            }
            self.advance();
        }
        self.rest = self.set.range::<T, _>(target..);
        self.advance();
    }
}

impl<T> Clone for Side<'_, T> {
    fn clone(&self) -> Self {
        Side { rest: self.rest.clone(), ..*self }
    }
}

debug_rest!([T: Debug] Side<'_, T>, |side| side.next.into_iter().chain(side.rest.clone()));

struct Merge<'a, T> {
    left: Side<'a, T>,
    right: Side<'a, T>,
}

impl<'a, T: Ord> Merge<'a, T> {
    /// The next member to keep, given whether to keep those of the left only, of both, and of the
    /// right only.
    fn next(&mut self, [left_only, both, right_only]: [bool; 3]) -> Option<&'a T> {
        loop {
            let (left, right) = match (self.left.next, self.right.next) {
                (Some(left), Some(right)) => (left, right),
                (Some(_), None) if left_only => return self.left.advance(),
                (None, Some(_)) if right_only => return self.right.advance(),
                _ => return None,
            };
            match T::cmp(left, right) {
                Ordering::Less if left_only => return self.left.advance(),
                Ordering::Less => self.left.skip_to(right),
                Ordering::Greater if right_only => return self.right.advance(),
                Ordering::Greater => self.right.skip_to(left),
                Ordering::Equal => {
                    self.left.advance();
                    self.right.advance();
                    if both {
                        return Some(left);
                    }
                }
            }
        }
    }
}

/// Defines the iterator for an operation on two sets.
macro_rules! operation {
    ($Name:ident, $kept:expr, $Variance:ty) => {
        /// The result of the set method of this name, in order.
        pub struct $Name<'a, T>(Merge<'a, T>, $Variance);

        impl<'a, T: Ord> Iterator for $Name<'a, T> {
            type Item = &'a T;

            fn next(&mut self) -> Option<&'a T> {
                self.0.next($kept)
            }
        }

        impl<T: Ord> FusedIterator for $Name<'_, T> {}

        impl<T> Clone for $Name<'_, T> {
            fn clone(&self) -> Self {
                $Name(Merge { left: self.0.left.clone(), right: self.0.right.clone() }, PhantomData)
            }
        }

        impl<T: Debug> Debug for $Name<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Name)).field(&self.0.left).field(&self.0.right).finish()
            }
        }
    };
}

operation!(Difference, [true, false, false], Invariant<&'a T>);
operation!(SymmetricDifference, [true, false, true], Invariant<&'a T>);
operation!(Intersection, [false, true, false], PhantomData<()>);
operation!(Union, [true, true, true], Invariant<&'a T>);
