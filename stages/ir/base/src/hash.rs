//! A hash that can be written down.
//!
//! A crate's metadata is indexed by hashes, and so are symbols, `TypeId`s and the rows of a profile.
//! One compiler writes them and another, perhaps on another machine, must find them. An ordinary
//! hasher will not do for that: it takes a `usize` to be as wide as the host's, and its arithmetic
//! is chosen for the host too.

use std::hash::{Hash, Hasher};

use rustc_stable_hash::StableSipHasher128;

/// The same in every run, and on every host.
///
/// A slice of `usize` is the one thing that must not be in `value`: Rust hashes it as the bytes that
/// it has in memory.
pub fn stable_hash<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = StableSipHasher128::new();
    value.hash(&mut hasher);
    Hasher::finish(&hasher)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DefId, Symbol};

    #[test]
    fn the_width_of_a_usize_does_not_show() {
        assert_eq!(stable_hash(&7_usize), stable_hash(&7_u64));
    }

    /// Stored profiles name their functions by this, so it can change only with their version.
    #[test]
    fn a_path_has_the_hash_that_it_has_always_had() {
        let def = DefId::crate_root(Symbol::new("tour")).child(Symbol::new("main"), 0);
        assert_eq!(stable_hash(&def), 11_261_744_955_244_367_390);
    }
}
