//! The part of the library that needs a heap, and no operating system.

pub use crate::{borrow, boxed, fmt, format, rc, slice, str, string, vec};

pub mod alloc {
    pub use crate::alloc::{
        GlobalAlloc, Layout, LayoutErr, LayoutError, alloc, alloc_zeroed, dealloc,
        handle_alloc_error, realloc,
    };
}

pub mod collections {
    pub use crate::collections::{
        BTreeMap, BTreeSet, BinaryHeap, LinkedList, TryReserveError, VecDeque, binary_heap,
        btree_map, btree_set, linked_list, vec_deque,
    };
}

pub mod ffi {
    pub use self::c_str::*;

    pub mod c_str {
        pub use crate::ffi::{CString, FromVecWithNulError, IntoStringError, NulError};
    }
}

pub mod sync {
    pub use crate::sync::{Arc, Weak};
}

pub mod task {
    pub use crate::task::Wake;
}
