//! A map kept as a B-tree of pairs, ordered by key.

use super::tree::{Node, Path, Tree};
use super::walk::{self, Walk};
use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::entry::*;
use crate::collections::shared::*;
use crate::fmt::{self, Debug};
use crate::iter::FusedIterator;
use crate::mem;
use crate::ops::{Bound, Index, RangeBounds};
use crate::panic::{RefUnwindSafe, UnwindSafe};

/// A map from keys to values, in the order of the keys.
#[derive(Clone)]
pub struct BTreeMap<K, V> {
    store: Tree<(K, V)>,
}

/// The place of a key that is in the map.
pub struct OccupiedEntry<'a, K, V> {
    store: &'a mut Tree<(K, V)>,
    place: Path,
}

/// The place where a missing key would go.
pub struct VacantEntry<'a, K, V> {
    store: &'a mut Tree<(K, V)>,
    gap: Path,
    key: K,
}

entry_api!(Ord);

impl<K, V> BTreeMap<K, V> {
    /// An empty map, which holds no memory yet.
    pub const fn new() -> Self {
        BTreeMap { store: Tree::new() }
    }

    size_methods!(store);
    map_views!();

    /// Each key and its value.
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(Walk::all(&self.store.root, self.len()))
    }

    /// Each key, and its value for writing.
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        let len = self.len();
        IterMut(Walk::all(&mut self.store.root, len))
    }
}

impl<K: Ord, V> BTreeMap<K, V> {
    fn find<Q: ?Sized + Ord>(&self, key: &Q) -> Result<Path, Path>
    where
        K: Borrow<Q>,
    {
        self.store.find(|pair| Q::cmp(key, <K as Borrow<Q>>::borrow(&pair.0)))
    }

    map_lookups!(Ord);

    /// The least key and its value.
    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        let (key, value) = self.store.at(self.store.first()?);
        Some((key, value))
    }

    /// The greatest key and its value.
    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        let (key, value) = self.store.at(self.store.last()?);
        Some((key, value))
    }

    /// The place of the least key.
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { place: self.store.first()?, store: &mut self.store })
    }

    /// The place of the greatest key.
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { place: self.store.last()?, store: &mut self.store })
    }

    /// Takes out the least key and its value.
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        Some(self.first_entry()?.remove_entry())
    }

    /// Takes out the greatest key and its value.
    pub fn pop_last(&mut self) -> Option<(K, V)> {
        Some(self.last_entry()?.remove_entry())
    }

    /// The pairs whose keys are in `range`. Panics if it runs backwards.
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, K, V>
    where
        K: Borrow<Q>,
    {
        self.range_of("BTreeMap", range)
    }

    pub(super) fn range_of<Q: ?Sized + Ord, R: RangeBounds<Q>>(
        &self,
        owner: &str,
        range: R,
    ) -> Range<'_, K, V>
    where
        K: Borrow<Q>,
    {
        if !self.is_empty() {
            check_range(&range, owner);
        }
        Range(Walk::range(&self.store.root, |node: &&Node<(K, V)>| outside(node, &range)))
    }

    /// Like `range`, with the values for writing.
    pub fn range_mut<Q: ?Sized + Ord, R: RangeBounds<Q>>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        K: Borrow<Q>,
    {
        if !self.is_empty() {
            check_range(&range, "BTreeMap");
        }
        RangeMut(Walk::range(&mut self.store.root, |node: &&mut Node<(K, V)>| {
            outside(node, &range)
        }))
    }

    /// Moves every pair of `other` here. Its values win.
    pub fn append(&mut self, other: &mut Self) {
        if self.is_empty() {
            mem::swap(self, other)
        } else {
            Extend::<(K, V)>::extend(self, mem::take(other))
        }
    }

    /// Moves `key` and all that follows it to a new map.
    pub fn split_off<Q: ?Sized + Ord>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q>,
    {
        // Only the smaller side is moved, and walking in from both ends finds which that is.
        let is_high = |other: &K| <K as Borrow<Q>>::borrow(other) >= key;
        let ends = self.keys().zip(self.keys().rev());
        let count = ends.take_while(|&(low, high)| !is_high(low) && is_high(high)).count();
        let is_low_smaller = self.keys().nth(count).is_some_and(is_high);
        let pop = if is_low_smaller { Self::pop_first } else { Self::pop_last };
        let moved: Self = (0..count).filter_map(|_| pop(self)).collect();
        if is_low_smaller { mem::replace(self, moved) } else { moved }
    }

    /// Moves out the pairs in `range` that are `wanted`, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&K, &mut V) -> bool, R: RangeBounds<K>>(
        &mut self,
        range: R,
        wanted: F,
    ) -> ExtractIf<'_, K, V, R, F> {
        ExtractIf { sweep: self.sweep(range), wanted }
    }

    pub(super) fn sweep<R: RangeBounds<K>>(&mut self, range: R) -> Sweep<'_, K, V, R> {
        let next = self.store.first_where(|pair| !is_below(&pair.0, &range));
        Sweep { store: &mut self.store, next, range }
    }

    /// Drops the pairs that `keep` refuses.
    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        self.extract_if(.., |key, value| !keep(key, value)).for_each(drop)
    }
}

fn check_range<Q: ?Sized + Ord>(range: &impl RangeBounds<Q>, owner: &str) {
    use Bound::{Excluded, Included};
    match (range.start_bound(), range.end_bound()) {
        (Excluded(start), Excluded(end)) if start == end => {
            panic!("range start and end are equal and excluded in {owner}")
        }
        (Included(start) | Excluded(start), Included(end) | Excluded(end)) if start > end => {
            panic!("range start is greater than range end in {owner}")
        }
        _ => {}
    }
}

fn is_below<Q: ?Sized + Ord>(key: &Q, range: &impl RangeBounds<Q>) -> bool {
    is_beyond(key, range.start_bound(), Ordering::Less)
}

fn is_above<Q: ?Sized + Ord>(key: &Q, range: &impl RangeBounds<Q>) -> bool {
    is_beyond(key, range.end_bound(), Ordering::Greater)
}

fn is_beyond<Q: ?Sized + Ord>(key: &Q, bound: Bound<&Q>, side: Ordering) -> bool {
    match bound {
        Bound::Included(limit) => Q::cmp(key, limit) == side,
        Bound::Excluded(limit) => Q::cmp(key, limit) != side.reverse(),
        Bound::Unbounded => false,
    }
}

/// How many of a node's keys lie below the range, and how many above.
fn outside<K: Borrow<Q>, V, Q: ?Sized + Ord>(
    node: &Node<(K, V)>,
    range: &impl RangeBounds<Q>,
) -> (usize, usize) {
    let below = node.items.iter().take_while(|pair| is_below::<Q>(pair.0.borrow(), range)).count();
    let rest = node.items[below..].iter().rev();
    (below, rest.take_while(|pair| is_above::<Q>(pair.0.borrow(), range)).count())
}

impl<K, V> Default for BTreeMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Ord + Borrow<Q>, Q: ?Sized + Ord, V> Index<&Q> for BTreeMap<K, V> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K: Ord, V> Extend<(K, V)> for BTreeMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        for (key, value) in pairs {
            self.insert(key, value);
        }
    }
}

impl<'a, K: Ord + Copy, V: Copy> Extend<(&'a K, &'a V)> for BTreeMap<K, V> {
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, pairs: I) {
        for (key, value) in pairs {
            self.insert(*key, *value);
        }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for BTreeMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut map = Self::new();
        for (key, value) in pairs {
            map.replace(key, value);
        }
        map
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for BTreeMap<K, V> {
    fn from(pairs: [(K, V); N]) -> Self {
        Self::from_iter(pairs)
    }
}

compare_in_order!(BTreeMap<K, V>);
debug_entries!([K: Debug, V: Debug] BTreeMap<K, V>, debug_map);
into_iterator!(['a, K, V] &'a BTreeMap<K, V> => Iter<'a, K, V>, |map| map.iter());
into_iterator!(['a, K, V] &'a mut BTreeMap<K, V> => IterMut<'a, K, V>, |map| map.iter_mut());
into_iterator!([K, V] BTreeMap<K, V> => IntoIter<K, V>, |map| {
    let len = map.len();
    IntoIter(walk::Owned(Walk::all(map.store.root, len)))
});

projection! {
    /// The pairs of a map, in order.
    Iter['a, K, V](walk::Shared<'a, (K, V)>) -> (&'a K, &'a V) = |(key, value)| (key, value);
    exact reversible cloneable
}
projection! {
    /// The pairs of a map in order, with the values for writing.
    IterMut['a, K, V](walk::Unique<'a, (K, V)>) -> (&'a K, &'a mut V) =
        |(key, value)| (&*key, value);
    exact reversible
}
projection! {
    /// The pairs, moved out of a map in order.
    IntoIter[K, V](walk::Owned<(K, V)>) -> (K, V) = |pair| pair; exact reversible
}
projection! {
    /// The pairs in a range of keys.
    Range['a, K, V](walk::Shared<'a, (K, V)>) -> (&'a K, &'a V) = |(key, value)| (key, value);
    reversible cloneable
}
projection! {
    /// The pairs in a range of keys, with the values for writing.
    RangeMut['a, K, V](walk::Unique<'a, (K, V)>) -> (&'a K, &'a mut V) =
        |(key, value)| (&*key, value);
    reversible
}
impl<K: RefUnwindSafe, V: RefUnwindSafe> UnwindSafe for IntoIter<K, V> {}

map_view_iterators!(exact reversible);
debug_rest!([K: Debug, V: Debug] RangeMut<'_, K, V>, |pairs| pairs.0.rest());

/// Visits each pair of a range once, while some are being removed.
pub(super) struct Sweep<'a, K, V, R> {
    store: &'a mut Tree<(K, V)>,
    next: Option<Path>,
    range: R,
}

impl<K: PartialOrd, V, R: RangeBounds<K>> Sweep<'_, K, V, R> {
    pub(super) fn extract(&mut self, mut wanted: impl FnMut(&K, &mut V) -> bool) -> Option<(K, V)> {
        loop {
            let path = self.next.take()?;
            let (key, value) = self.store.at_mut(path);
            if !self.range.contains(key) {
                return None;
            }
            if wanted(key, value) {
                // A removal may reshape the tree, so the way on is found afresh.
                let removed = self.store.remove(path);
                self.next = self.store.first_where(|pair| pair.0 > removed.0);
                return Some(removed);
            }
            self.next = self.store.successor(path);
        }
    }
}

/// The pairs that a test picks, moved out of a map in order.
pub struct ExtractIf<'a, K, V, R, F> {
    sweep: Sweep<'a, K, V, R>,
    wanted: F,
}

impl<K: PartialOrd, V, R: RangeBounds<K>, F: FnMut(&K, &mut V) -> bool> Iterator
    for ExtractIf<'_, K, V, R, F>
{
    type Item = (K, V);

    fn next(&mut self) -> Option<(K, V)> {
        self.sweep.extract(&mut self.wanted)
    }
}

impl<K, V, R, F> FusedIterator for ExtractIf<'_, K, V, R, F> where Self: Iterator {}
fmt::debug_opaque!([K: Debug, V: Debug, R, F] ExtractIf<'_, K, V, R, F>);
