//! Interning: keep one copy of each distinct value, and hand out pointers to it.
//!
//! Two handles are equal exactly when they point at the same copy, so comparing two deeply nested
//! types costs one instruction. The copies live as long as the process, which is why a handle is
//! `Copy` and has no lifetime.
//!
//! A handle hashes as its *contents* do, never as its address, and it has no order.

mod table;

use std::borrow::Borrow;
use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Mutex;
use std::thread::LocalKey;

use hashbrown::HashTable;

use crate::stable_hash;
pub use table::{Table, write_with_table};

/// A handle to the one copy of a `T`.
pub struct Interned<T: 'static>(&'static Entry<T>);

struct Entry<T> {
    /// What the interner finds it by. It is quick to compute, and differs from host to host.
    quick_hash: u64,
    /// What a handle hashes as. It is slower, but is computed only once for each value.
    stable_hash: u64,
    value: T,
}

/// Every distinct `T` made so far.
pub struct Interner<T: 'static> {
    all: Mutex<HashTable<&'static Entry<T>>>,
    recent: &'static LocalKey<Recent<T>>,
}

/// For each ending of a hash, the entry that this thread last asked for. Most lookups end here, and
/// take no lock.
pub struct Recent<T: 'static>([Cell<Option<&'static Entry<T>>>; RECENT]);

const RECENT: usize = 4096;

/// A type with an [`Interner`]. Implement it with [`internable!`](crate::internable).
pub trait Internable: Eq + Hash + Sized + Sync + 'static {
    fn interner() -> &'static Interner<Self>;
}

/// Gives each of the listed types its process-wide interner.
#[macro_export]
macro_rules! internable {
    ($($ty:ty),*) => {$(
        impl $crate::intern::Internable for $ty {
            fn interner() -> &'static $crate::intern::Interner<Self> {
                $crate::interner!($ty)
            }
        }
    )*};
}

/// A new `static` interner. A `static` cannot be generic, so each type needs one written out.
#[macro_export]
macro_rules! interner {
    ($ty:ty) => {{
        use $crate::intern::{Interner, Recent};
        thread_local!(static RECENT: Recent<$ty> = const { Recent::empty() });
        static INTERNER: Interner<$ty> = Interner::empty(&RECENT);
        &INTERNER
    }};
}

impl<T> Interner<T> {
    pub const fn empty(recent: &'static LocalKey<Recent<T>>) -> Self {
        Interner { all: Mutex::new(HashTable::new()), recent }
    }
}

impl<T> Recent<T> {
    pub const fn empty() -> Self {
        Recent([const { Cell::new(None) }; RECENT])
    }
}

impl<T: Internable> Interned<T> {
    pub fn new(value: T) -> Self {
        Interned::find_or_add(value, |value, known| known == value, |value| value)
    }

    /// As [`new`](Self::new), but text or a slice is copied only the first time that it is seen.
    pub fn copy_of<B: Eq + Hash + ?Sized>(borrowed: &B) -> Self
    where
        T: Borrow<B> + for<'a> From<&'a B>,
    {
        Interned::find_or_add(borrowed, |&borrowed, known| known.borrow() == borrowed, T::from)
    }

    fn find_or_add<K: Hash>(key: K, is: impl Fn(&K, &T) -> bool, own: impl FnOnce(K) -> T) -> Self {
        let quick_hash = foldhash::quality::FixedState::default().hash_one(&key);
        let is_it =
            |entry: &Entry<T>, key: &K| entry.quick_hash == quick_hash && is(key, &entry.value);
        T::interner().recent.with(|Recent(recent)| {
            let recent = &recent[quick_hash as usize % RECENT];
            if let Some(entry) = recent.get().filter(|entry| is_it(entry, &key)) {
                return Interned(entry);
            }

            let mut all = T::interner().all.lock().expect("interning never panics");
            let slot = all.entry(quick_hash, |entry| is_it(entry, &key), |entry| entry.quick_hash);
            let slot = slot.or_insert_with(|| {
                let stable_hash = stable_hash(&key);
                Box::leak(Box::new(Entry { quick_hash, stable_hash, value: own(key) }))
            });
            recent.set(Some(*slot.get()));
            Interned(slot.get())
        })
    }
}

impl<T> Interned<T> {
    /// The value, for as long as the caller likes.
    pub fn get(self) -> &'static T {
        &self.0.value
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.stable_hash);
    }
}

impl<T: fmt::Debug> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.value.fmt(f)
    }
}
