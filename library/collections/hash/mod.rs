//! Collections that find a key by its hash, in constant time on average.

pub mod hash_map;
pub mod hash_set;
mod table;
