use std::hash::{BuildHasher, RandomState};

/// A number from 1 to `sides`.
///
/// ```
/// assert_eq!(chance::roll(1), 1);
/// ```
pub fn roll(sides: u64) -> u64 {
    RandomState::new().hash_one(()) % sides + 1
}
