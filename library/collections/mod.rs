//! Maps, sets, queues and lists.

pub mod binary_heap;
mod btree;
mod entry;
mod hash;
pub mod linked_list;
pub(crate) mod shared;
pub mod vec_deque;

pub use self::binary_heap::BinaryHeap;
pub use self::btree::{btree_map, btree_set};
pub use self::btree_map::BTreeMap;
pub use self::btree_set::BTreeSet;
pub use self::hash::{hash_map, hash_set};
pub use self::hash_map::HashMap;
pub use self::hash_set::HashSet;
pub use self::linked_list::LinkedList;
pub use self::vec_deque::VecDeque;
pub use crate::ops::Bound;
pub use crate::vec::capacity::TryReserveError;
