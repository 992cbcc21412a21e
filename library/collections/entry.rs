//! What the two maps and the two sets have in common. A map finds a key's place once, and an
//! `Entry` remembers it.

/// Defines `Entry`, given the module's own `OccupiedEntry` and `VacantEntry`.
macro_rules! entry_api {
    ($($Bound:ident)?) => {
        /// The place in a map where a key is, or would go.
        pub enum Entry<'a, K: 'a, V: 'a> {
            Occupied(OccupiedEntry<'a, K, V>),
            Vacant(VacantEntry<'a, K, V>),
        }

        impl<'a, K $(: $Bound)?, V> Entry<'a, K, V> {
            /// The value, which is `default` if there was none.
            pub fn or_insert(self, default: V) -> &'a mut V {
                self.or_insert_with_key(|_| default)
            }

            /// The value, which `make` provides if there was none.
            pub fn or_insert_with<F: FnOnce() -> V>(self, make: F) -> &'a mut V {
                self.or_insert_with_key(|_| make())
            }

            /// The value, which `make` computes from the key if there was none.
            pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, make: F) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let value = make(entry.key());
                        entry.insert(value)
                    }
                }
            }

            /// The value, which is the type's default if there was none.
            pub fn or_default(self) -> &'a mut V where V: Default {
                self.or_insert_with_key(|_| V::default())
            }

            /// The key that was looked for.
            pub fn key(&self) -> &K {
                match self {
                    Entry::Occupied(entry) => entry.key(),
                    Entry::Vacant(entry) => entry.key(),
                }
            }

            /// Changes the value, if there is one.
            pub fn and_modify<F: FnOnce(&mut V)>(mut self, change: F) -> Self {
                if let Entry::Occupied(entry) = &mut self {
                    change(entry.get_mut());
                }
                self
            }

            /// Sets the value, and keeps hold of its place.
            pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
                match self {
                    Entry::Occupied(mut entry) => {
                        entry.insert(value);
                        entry
                    }
                    Entry::Vacant(entry) => entry.insert_entry(value),
                }
            }
        }

        impl<'a, K $(: $Bound)?, V> OccupiedEntry<'a, K, V> {
            /// The key that is in the map.
            pub fn key(&self) -> &K {
                &self.store.at(self.place).0
            }

            /// The value.
            pub fn get(&self) -> &V {
                &self.store.at(self.place).1
            }

            /// The value, for writing.
            pub fn get_mut(&mut self) -> &mut V {
                &mut self.store.at_mut(self.place).1
            }

            /// The value, for as long as the map is borrowed.
            pub fn into_mut(self) -> &'a mut V {
                &mut self.store.at_mut(self.place).1
            }

            /// Sets the value, and returns the old one.
            pub fn insert(&mut self, value: V) -> V {
                $crate::mem::replace(self.get_mut(), value)
            }

            /// Takes the value out of the map.
            pub fn remove(self) -> V {
                self.remove_entry().1
            }

            /// Takes the key and value out of the map.
            pub fn remove_entry(self) -> (K, V) {
                self.store.remove(self.place)
            }
        }

        impl<'a, K $(: $Bound)?, V> VacantEntry<'a, K, V> {
            /// The key that was looked for.
            pub fn key(&self) -> &K {
                &self.key
            }

            /// Gives the key back.
            pub fn into_key(self) -> K {
                self.key
            }

            /// Adds the key with `value`.
            pub fn insert(self, value: V) -> &'a mut V {
                self.insert_entry(value).into_mut()
            }

            /// Adds the key with `value`, and keeps hold of its place.
            pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
                let place = self.store.insert(self.gap, (self.key, value));
                OccupiedEntry { store: self.store, place }
            }
        }

        impl<K: Debug $(+ $Bound)?, V: Debug> Debug for Entry<'_, K, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Entry::Occupied(entry) => f.debug_tuple("Entry").field(entry).finish(),
                    Entry::Vacant(entry) => f.debug_tuple("Entry").field(entry).finish(),
                }
            }
        }

        impl<K: Debug $(+ $Bound)?, V: Debug> Debug for OccupiedEntry<'_, K, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct("OccupiedEntry");
                fields.field("key", self.key()).field("value", self.get()).finish_non_exhaustive()
            }
        }

        impl<K: Debug $(+ $Bound)?, V> Debug for VacantEntry<'_, K, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple("VacantEntry").field(self.key()).finish()
            }
        }
    };
}

/// A map's methods that go by key, given its `find`. A key's borrowed form needs the `$bounds`.
macro_rules! map_lookups {
    ($($bounds:tt)*) => {
        /// The value for `key`.
        pub fn get<Q: ?Sized + $($bounds)*>(&self, key: &Q) -> Option<&V> where K: Borrow<Q> {
            Some(self.get_key_value(key)?.1)
        }

        /// The value for `key`, for writing.
        pub fn get_mut<Q: ?Sized + $($bounds)*>(&mut self, key: &Q) -> Option<&mut V>
        where
            K: Borrow<Q>,
        {
            let place = self.find(key).ok()?;
            Some(&mut self.store.at_mut(place).1)
        }

        /// The map's own key that equals `key`, and its value.
        pub fn get_key_value<Q: ?Sized + $($bounds)*>(&self, key: &Q) -> Option<(&K, &V)>
        where
            K: Borrow<Q>,
        {
            let (key, value) = self.store.at(self.find(key).ok()?);
            Some((key, value))
        }

        /// Whether `key` has a value.
        pub fn contains_key<Q: ?Sized + $($bounds)*>(&self, key: &Q) -> bool where K: Borrow<Q> {
            self.find(key).is_ok()
        }

        /// Takes out the value for `key`.
        pub fn remove<Q: ?Sized + $($bounds)*>(&mut self, key: &Q) -> Option<V> where K: Borrow<Q> {
            Some(self.remove_entry(key)?.1)
        }

        /// Takes out `key` and its value.
        pub fn remove_entry<Q: ?Sized + $($bounds)*>(&mut self, key: &Q) -> Option<(K, V)>
        where
            K: Borrow<Q>,
        {
            let place = self.find(key).ok()?;
            Some(self.store.remove(place))
        }

        /// The place of `key`, to look at, fill or empty.
        pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
            match self.find::<K>(&key) {
                Ok(place) => Entry::Occupied(OccupiedEntry { store: &mut self.store, place }),
                Err(gap) => Entry::Vacant(VacantEntry { store: &mut self.store, gap, key }),
            }
        }

        /// Sets the value for `key`, and returns the old one. An equal key already there is kept.
        pub fn insert(&mut self, key: K, value: V) -> Option<V> {
            match self.find::<K>(&key) {
                Ok(place) => {
                    drop(key);
                    Some($crate::mem::replace(&mut self.store.at_mut(place).1, value))
                }
                Err(gap) => {
                    self.store.insert(gap, (key, value));
                    None
                }
            }
        }

        /// Like `insert`, but the key is replaced too.
        pub(super) fn replace(&mut self, key: K, value: V) -> Option<(K, V)> {
            match self.find::<K>(&key) {
                Ok(place) => Some($crate::mem::replace(self.store.at_mut(place), (key, value))),
                Err(gap) => {
                    self.store.insert(gap, (key, value));
                    None
                }
            }
        }
    };
}

/// A map's methods that give only keys or only values.
macro_rules! map_views {
    () => {
        /// Each key.
        pub fn keys(&self) -> Keys<'_, K, V> {
            Keys(self.iter())
        }

        /// Each value.
        pub fn values(&self) -> Values<'_, K, V> {
            Values(self.iter())
        }

        /// Each value, for writing.
        pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
            ValuesMut(self.iter_mut())
        }

        /// Moves out each key.
        pub fn into_keys(self) -> IntoKeys<K, V> {
            IntoKeys(self.into_iter())
        }

        /// Moves out each value.
        pub fn into_values(self) -> IntoValues<K, V> {
            IntoValues(self.into_iter())
        }
    };
}

/// The iterators that `map_views` returns.
macro_rules! map_view_iterators {
    ($($more:ident)*) => {
        projection! {
            /// The keys of a map.
            Keys['a, K, V](Iter<'a, K, V>) -> &'a K = |pair| pair.0; $($more)* cloneable
        }
        projection! {
            /// The values of a map.
            Values['a, K, V](Iter<'a, K, V>) -> &'a V = |pair| pair.1; $($more)* cloneable
        }
        projection! {
            /// The values of a map, for writing.
            ValuesMut['a, K, V](IterMut<'a, K, V>) -> &'a mut V = |pair| pair.1; $($more)*
        }
        projection! {
            /// The keys, moved out of a map.
            IntoKeys[K, V](IntoIter<K, V>) -> K = |pair| pair.0; $($more)*
        }
        projection! {
            /// The values, moved out of a map.
            IntoValues[K, V](IntoIter<K, V>) -> V = |pair| pair.1; $($more)*
        }
        debug_rest!([K: Debug, V: Debug] IterMut<'_, K, V>, |pairs| pairs.0.rest());
        debug_rest!([K: Debug, V: Debug] IntoIter<K, V>, |pairs| pairs.0.rest());
        debug_rest!([K, V: Debug] ValuesMut<'_, K, V>, |all| all.0.0.rest().map(|pair| &pair.1));
        debug_rest!([K: Debug, V] IntoKeys<K, V>, |all| all.0.0.rest().map(|pair| &pair.0));
        debug_rest!([K, V: Debug] IntoValues<K, V>, |all| all.0.0.rest().map(|pair| &pair.1));
    };
}

/// The methods of a set that is kept as a `map` to `()`.
macro_rules! set_lookups {
    ($($bounds:tt)*) => {
        /// Whether `value` is a member.
        pub fn contains<Q: ?Sized + $($bounds)*>(&self, value: &Q) -> bool where T: Borrow<Q> {
            self.map.contains_key(value)
        }

        /// The member that equals `value`.
        pub fn get<Q: ?Sized + $($bounds)*>(&self, value: &Q) -> Option<&T> where T: Borrow<Q> {
            Some(self.map.get_key_value(value)?.0)
        }

        /// Adds `value`, and says whether it was new.
        pub fn insert(&mut self, value: T) -> bool {
            self.map.insert(value, ()).is_none()
        }

        /// Adds `value`, and returns the equal member that it displaces.
        pub fn replace(&mut self, value: T) -> Option<T> {
            Some(self.map.replace(value, ())?.0)
        }

        /// Drops `value`, and says whether it was a member.
        pub fn remove<Q: ?Sized + $($bounds)*>(&mut self, value: &Q) -> bool where T: Borrow<Q> {
            self.take(value).is_some()
        }

        /// Takes out the member that equals `value`.
        pub fn take<Q: ?Sized + $($bounds)*>(&mut self, value: &Q) -> Option<T> where T: Borrow<Q> {
            Some(self.map.remove_entry(value)?.0)
        }

        /// Whether the sets have no member in common.
        pub fn is_disjoint(&self, other: &Self) -> bool {
            self.intersection(other).next().is_none()
        }

        /// Whether every member is also in `other`.
        pub fn is_subset(&self, other: &Self) -> bool {
            self.len() <= other.len() && self.difference(other).next().is_none()
        }

        /// Whether every member of `other` is also in this set.
        pub fn is_superset(&self, other: &Self) -> bool {
            other.is_subset(self)
        }
    };
}

pub(super) use {entry_api, map_lookups, map_view_iterators, map_views, set_lookups};
