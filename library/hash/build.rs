//! A table hashes many keys, each with a fresh hasher, so it keeps a maker of hashers.

use super::{DefaultHasher, Hash, Hasher};
use crate::fmt::{self, Debug, Formatter};
use crate::marker::PhantomData;
use crate::sync::atomic::{AtomicU64, Ordering};
use crate::sys;

/// Makes hashers that all start in the same state.
pub trait BuildHasher {
    /// The kind that it makes.
    type Hasher: Hasher;

    /// A hasher that has seen nothing yet.
    fn build_hasher(&self) -> Self::Hasher;

    /// The hash of `value` alone.
    fn hash_one<T: Hash>(&self, value: T) -> u64
    where
        Self: Sized,
    {
        let mut hasher = self.build_hasher();
        value.hash(&mut hasher);
        hasher.finish()
    }
}

/// Makes hashers with secret keys, so that nobody can prepare input that collides.
#[derive(Clone)]
pub struct RandomState {
    keys: [u64; 2],
}

impl RandomState {
    /// Keys that differ from those of every other call and run.
    pub fn new() -> RandomState {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        let [first, second] = sys::random_seed();
        RandomState { keys: [first.wrapping_add(serial), second] }
    }
}

impl Default for RandomState {
    #[inline]
    fn default() -> RandomState {
        RandomState::new()
    }
}

impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;

    #[inline]
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher::with_keys(self.keys[0], self.keys[1])
    }
}

impl Debug for RandomState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("RandomState { .. }")
    }
}

/// Makes hashers with `H::default()`.
pub struct BuildHasherDefault<H>(PhantomData<fn() -> H>);

impl<H> BuildHasherDefault<H> {
    /// The only value of this type.
    pub const fn new() -> Self {
        BuildHasherDefault(PhantomData)
    }
}

impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    type Hasher = H;

    fn build_hasher(&self) -> H {
        H::default()
    }
}

impl<H> Default for BuildHasherDefault<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H> Clone for BuildHasherDefault<H> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<H> Debug for BuildHasherDefault<H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("BuildHasherDefault")
    }
}

impl<H> PartialEq for BuildHasherDefault<H> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<H> Eq for BuildHasherDefault<H> {}
