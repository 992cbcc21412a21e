//! A map kept as a hash table of pairs.

use super::table::{self, Code, Sweep, Table};
use crate::borrow::Borrow;
use crate::collections::entry::*;
use crate::collections::shared::*;
use crate::fmt::{self, Debug};
use crate::hash::{BuildHasher, Hash};
pub use crate::hash::{DefaultHasher, RandomState};
use crate::iter::FusedIterator;
use crate::ops::Index;
use crate::panic::{RefUnwindSafe, UnwindSafe};

/// A map from keys to values, in no particular order.
#[derive(Clone)]
pub struct HashMap<K, V, S = RandomState> {
    pub(super) store: Table<(K, V)>,
    hasher: S,
}

/// The place of a key that is in the map.
pub struct OccupiedEntry<'a, K, V> {
    store: &'a mut Table<(K, V)>,
    place: usize,
}

/// The place where a missing key would go.
pub struct VacantEntry<'a, K, V> {
    store: &'a mut Table<(K, V)>,
    gap: Code,
    key: K,
}

entry_api!();

impl<K, V> HashMap<K, V, RandomState> {
    /// An empty map, which holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty map with room for `capacity` pairs.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, RandomState::new())
    }
}

impl<K, V, S> HashMap<K, V, S> {
    /// An empty map that hashes with `hasher`.
    pub const fn with_hasher(hasher: S) -> Self {
        HashMap { store: Table::new(), hasher }
    }

    /// An empty map with room for `capacity` pairs, that hashes with `hasher`.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let mut map = Self::with_hasher(hasher);
        map.store.reserve(capacity);
        map
    }

    /// What the map hashes with.
    pub fn hasher(&self) -> &S {
        &self.hasher
    }

    size_methods!(store);
    capacity_method!(store);
    map_views!();

    /// Each key and its value.
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.store.iter())
    }

    /// Each key, and its value for writing.
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut(table::PairsMut::of(&mut self.store))
    }

    /// Moves out every pair, and keeps the room.
    pub fn drain(&mut self) -> Drain<'_, K, V> {
        Drain(self.store.drain())
    }

    /// Moves out the pairs that are `wanted`, as the iterator reaches them.
    pub fn extract_if<F: FnMut(&K, &mut V) -> bool>(
        &mut self,
        wanted: F,
    ) -> ExtractIf<'_, K, V, F> {
        ExtractIf { sweep: self.store.sweep(), wanted }
    }

    /// Drops the pairs that `keep` refuses.
    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        self.extract_if(|key, value| !keep(key, value)).for_each(drop)
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> HashMap<K, V, S> {
    fn find<Q: ?Sized + Hash + Eq>(&self, key: &Q) -> Result<usize, Code>
    where
        K: Borrow<Q>,
    {
        self.store
            .find(self.hasher.hash_one(key), |pair| *key == *<K as Borrow<Q>>::borrow(&pair.0))
    }

    map_lookups!(Hash + Eq);
    reserve_methods!(store);

    /// The values for several keys at once. Panics if two keys find the same value.
    pub fn get_disjoint_mut<Q: ?Sized + Hash + Eq, const N: usize>(
        &mut self,
        keys: [&Q; N],
    ) -> [Option<&mut V>; N]
    where
        K: Borrow<Q>,
    {
        let places = keys.map(|key| self.find(key).ok());
        for (index, place) in places.iter().enumerate() {
            assert!(place.is_none() || !places[..index].contains(place), "duplicate keys found");
        }
        places.map(|place| Some(unsafe { &mut *(&raw mut self.store.at_mut(place?).1) }))
    }

    /// Like `get_disjoint_mut`, for keys that the caller knows to differ.
    pub unsafe fn get_disjoint_unchecked_mut<Q: ?Sized + Hash + Eq, const N: usize>(
        &mut self,
        keys: [&Q; N],
    ) -> [Option<&mut V>; N]
    where
        K: Borrow<Q>,
    {
        self.get_disjoint_mut(keys)
    }
}

impl<K, V, S: Default> Default for HashMap<K, V, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<K: Eq + Hash, V: PartialEq, S: BuildHasher> PartialEq for HashMap<K, V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<K: Eq + Hash, V: Eq, S: BuildHasher> Eq for HashMap<K, V, S> {}

impl<K: Eq + Hash + Borrow<Q>, Q: ?Sized + Eq + Hash, V, S: BuildHasher> Index<&Q>
    for HashMap<K, V, S>
{
    type Output = V;

    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> Extend<(K, V)> for HashMap<K, V, S> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        let pairs = pairs.into_iter();
        self.reserve(pairs.size_hint().0.saturating_sub(self.len()));
        for (key, value) in pairs {
            self.insert(key, value);
        }
    }
}

impl<'a, K: Eq + Hash + Copy, V: Copy, S: BuildHasher> Extend<(&'a K, &'a V)> for HashMap<K, V, S> {
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, pairs: I) {
        Extend::<(K, V)>::extend(self, pairs.into_iter().map(|(key, value)| (*key, *value)))
    }
}

impl<K: Eq + Hash, V, const N: usize> From<[(K, V); N]> for HashMap<K, V, RandomState> {
    fn from(pairs: [(K, V); N]) -> Self {
        Self::from_iter(pairs)
    }
}

collect_by_extending!([K: Eq + Hash, V, S: BuildHasher + Default] HashMap<K, V, S>, (K, V));
debug_entries!([K: Debug, V: Debug, S] HashMap<K, V, S>, debug_map);
into_iterator!([K, V, S] HashMap<K, V, S> => IntoIter<K, V>, |map| IntoIter(map.store.into_iter()));
into_iterator!(['a, K, V, S] &'a HashMap<K, V, S> => Iter<'a, K, V>, |map| map.iter());
into_iterator!(['a, K, V, S] &'a mut HashMap<K, V, S> => IterMut<'a, K, V>, |map| map.iter_mut());

projection! {
    /// The pairs of a map.
    Iter['a, K, V](table::Iter<'a, (K, V)>) -> (&'a K, &'a V) = |(key, value)| (key, value);
    exact cloneable
}
projection! {
    /// The pairs of a map, with the values for writing.
    IterMut['a, K, V](table::PairsMut<'a, K, V>) -> (&'a K, &'a mut V) = |pair| pair; exact
}
projection! {
    /// The pairs, moved out of a map.
    IntoIter[K, V](table::IntoIter<(K, V)>) -> (K, V) = |pair| pair; exact
}
projection! {
    /// The pairs, moved out of a map that lives on.
    Drain['a, K, V](table::Drain<'a, (K, V)>) -> (K, V) = |pair| pair; exact
}
impl<K: UnwindSafe + RefUnwindSafe, V: UnwindSafe + RefUnwindSafe> UnwindSafe for IntoIter<K, V> {}
map_view_iterators!(exact);
debug_rest!([K: Debug, V: Debug] Drain<'_, K, V>, |pairs| pairs.0.rest());

/// The pairs that a test picks, moved out of a map.
pub struct ExtractIf<'a, K, V, F> {
    sweep: Sweep<'a, (K, V)>,
    wanted: F,
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<'_, K, V, F> {
    type Item = (K, V);

    fn next(&mut self) -> Option<(K, V)> {
        self.sweep.extract(|(key, value)| (self.wanted)(key, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.sweep.left))
    }
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> FusedIterator for ExtractIf<'_, K, V, F> {}
fmt::debug_opaque!([K: Debug, V: Debug, F] ExtractIf<'_, K, V, F>);
