//! The default of each collection's iterators is empty.

use std::collections::*;

macro_rules! show_defaults {
    ($($Iter:ty,)*) => {$(
        let items = <$Iter>::default();
        println!("{} {:?} {}", stringify!($Iter), items.size_hint().0, items.count());
    )*};
}

fn main() {
    show_defaults! {
        btree_map::Iter<String, u8>,
        btree_map::IterMut<String, u8>,
        btree_map::IntoIter<String, u8>,
        btree_map::Keys<String, u8>,
        btree_map::Values<String, u8>,
        btree_map::ValuesMut<String, u8>,
        btree_map::IntoKeys<String, u8>,
        btree_map::IntoValues<String, u8>,
        hash_map::Iter<String, u8>,
        hash_map::IterMut<String, u8>,
        hash_map::IntoIter<String, u8>,
        hash_map::Keys<String, u8>,
        hash_map::Values<String, u8>,
        hash_map::ValuesMut<String, u8>,
        hash_map::IntoKeys<String, u8>,
        hash_map::IntoValues<String, u8>,
        btree_map::Range<String, u8>,
        btree_map::RangeMut<String, u8>,
        btree_set::Iter<String>,
        btree_set::IntoIter<String>,
        btree_set::Range<String>,
        hash_set::Iter<String>,
        hash_set::IntoIter<String>,
        binary_heap::Iter<String>,
        binary_heap::IntoIter<String>,
        linked_list::Iter<String>,
        linked_list::IterMut<String>,
        linked_list::IntoIter<String>,
        vec_deque::Iter<String>,
        vec_deque::IterMut<String>,
        std::array::IntoIter<String, 3>,
    }
}
