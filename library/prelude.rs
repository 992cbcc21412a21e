//! The names that every module can use without importing them. Each edition has added a few.

pub mod v1 {
    pub use super::macros_of_std::*;
    pub use super::without_heap::*;
    pub use crate::borrow::ToOwned;
    pub use crate::boxed::Box;
    pub use crate::string::{String, ToString};
    pub use crate::vec::Vec;
}

pub mod rust_2021 {
    pub use super::since_2021::*;
    pub use super::v1::*;
}

pub mod rust_2024 {
    pub use super::rust_2021::*;
    pub use super::since_2024::*;
}

pub use self::{v1 as rust_2015, v1 as rust_2018};

// An import brings all that has its name: `vec` is a module too, and `Debug` a trait. So these two
// take their macros by a glob, and hide the rest of each such name behind a private item.

mod macros_of_std {
    pub use self::all::*;

    mod all {
        #[cfg(target_arch = "x86_64")]
        pub use crate::is_x86_feature_detected;
        pub use crate::{dbg, eprint, eprintln, format, panic, print, println, thread_local, vec};
    }

    mod panic {}
    mod vec {}
}

mod macros_of_core {
    pub use self::all::*;

    mod all {
        pub use crate::facades::core::macros::*;
        pub use crate::fmt::Debug;
        pub use crate::hash::Hash;
    }

    mod env {}
    enum Debug {}
    enum Hash {}
}

pub(crate) mod without_heap {
    pub use super::macros_of_core::*;
    pub use crate::clone::Clone;
    pub use crate::cmp::{Eq, Ord, PartialEq, PartialOrd};
    pub use crate::convert::{AsMut, AsRef, From, Into};
    pub use crate::default::Default;
    pub use crate::iter::{DoubleEndedIterator, ExactSizeIterator, Extend, IntoIterator, Iterator};
    pub use crate::marker::{Copy, Send, Sized, Sync, Unpin};
    pub use crate::mem::{align_of, align_of_val, drop, size_of, size_of_val};
    pub use crate::ops::{AsyncFn, AsyncFnMut, AsyncFnOnce, Drop, Fn, FnMut, FnOnce};
    pub use crate::option::Option::{self, None, Some};
    pub use crate::result::Result::{self, Err, Ok};

    /// The compiler knows each attribute by its name. This lets a program import that name.
    macro_rules! attributes {
        ($($name:ident),*) => {$(
            #[builtin_macro]
            #[pub_macro]
            macro_rules! $name {
                () => {};
            }

            pub use $name;
        )*};
    }

    attributes!(derive, global_allocator, test);
}

pub(crate) mod since_2021 {
    pub use crate::convert::{TryFrom, TryInto};
    pub use crate::iter::FromIterator;
}

pub(crate) mod since_2024 {
    pub use crate::future::{Future, IntoFuture};
}
