//! Collections that keep their keys in order, and find one in logarithmic time.

pub mod btree_map;
pub mod btree_set;
mod tree;
mod walk;
