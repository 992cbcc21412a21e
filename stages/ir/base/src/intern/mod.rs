//! Interning: keep one copy of each distinct value, and hand out pointers to it.
//!
//! Two handles are equal exactly when they point at the same copy, so comparing two deeply nested
//! types costs one instruction. The copies live as long as the process, which is why a handle is
//! `Copy` and has no lifetime.
//!
//! A handle hashes as its *contents* do, never as its address, and it has no order.

mod table;

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Mutex;

use hashbrown::HashTable;

pub use table::{Table, write_with_table};

/// A hash that is the same in every run of one build of the compiler.
pub fn stable_hash<T: Hash + ?Sized>(value: &T) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A handle to the one copy of a `T`.
pub struct Interned<T: 'static>(&'static Entry<T>);

struct Entry<T> {
    hash: u64,
    value: T,
}

/// Every distinct `T` made so far.
pub struct Interner<T: 'static>(Mutex<HashTable<&'static Entry<T>>>);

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
                static INTERNER: $crate::intern::Interner<$ty> = $crate::intern::Interner::empty();
                &INTERNER
            }
        }
    )*};
}

impl<T> Interner<T> {
    pub const fn empty() -> Self {
        Interner(Mutex::new(HashTable::new()))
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
        let hash = stable_hash(&key);
        let mut table = T::interner().0.lock().expect("interning never panics");
        let slot = table.entry(hash, |entry| is(&key, &entry.value), |entry| entry.hash);
        Interned(slot.or_insert_with(|| Box::leak(Box::new(Entry { hash, value: own(key) }))).get())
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
        state.write_u64(self.0.hash);
    }
}

impl<T: fmt::Debug> fmt::Debug for Interned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.value.fmt(f)
    }
}
