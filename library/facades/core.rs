//! The part of the library that needs neither a heap nor an operating system.
//!
//! Where a module has nearly all of its namesake in `std`, a glob brings everything, and a private
//! import hides the rest.

pub use self::macros::*;
pub use crate::macros::core_panic as panic;
pub use crate::num::modules::*;
pub use crate::{
    any, array, cell, char, clone, cmp, convert, default, error, future, hint, intrinsics, iter,
    marker, mem, num, ops, option, pin, primitive, ptr, range, result, slice,
};

pub(crate) mod macros {
    pub use crate::{
        assert, assert_eq, assert_ne, cfg, cfg_select, column, compile_error, concat, debug_assert,
        debug_assert_eq, debug_assert_ne, env, file, format_args, include, include_bytes,
        include_str, line, matches, module_path, option_env, stringify, todo, r#try, unimplemented,
        unreachable, write, writeln,
    };
}

// Importing `env!` has brought the module of that name too.
mod env {}

pub mod alloc {
    pub use crate::alloc::{GlobalAlloc, Layout, LayoutErr, LayoutError};
}

pub mod arch {
    #[cfg(target_arch = "aarch64")]
    pub use crate::arch::aarch64;
    #[cfg(target_arch = "x86_64")]
    pub use crate::arch::x86_64;
    pub use crate::arch::{asm, global_asm, naked_asm};
}

pub mod ascii {
    pub use crate::ascii::{EscapeDefault, escape_default};
}

pub mod borrow {
    pub use crate::borrow::{Borrow, BorrowMut};
}

pub mod ffi {
    pub use self::c_str::*;
    pub use crate::os::raw::*;

    pub mod c_str {
        pub use crate::ffi::{CStr, FromBytesUntilNulError, FromBytesWithNulError};
    }
}

pub mod fmt {
    use crate::fmt::format;
    pub use crate::fmt::*;
}

pub mod hash {
    pub use crate::hash::*;
    use crate::hash::{DefaultHasher, RandomState};
}

pub mod net {
    pub use crate::net::{
        AddrParseError, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6,
    };
}

pub mod panic {
    pub use crate::panic::{AssertUnwindSafe, Location, RefUnwindSafe, UnwindSafe};
    pub use crate::panic_info::{PanicInfo, PanicMessage};
}

pub mod prelude {
    pub mod v1 {
        pub use crate::macros::core_panic as panic;
        pub use crate::prelude::without_heap::*;
    }

    pub mod rust_2021 {
        pub use super::v1::*;
        pub use crate::prelude::since_2021::*;
    }

    pub mod rust_2024 {
        pub use super::rust_2021::*;
        pub use crate::prelude::since_2024::*;
    }

    pub use self::{v1 as rust_2015, v1 as rust_2018};
}

pub mod str {
    use crate::str::from_boxed_utf8_unchecked;
    pub use crate::str::*;
}

pub mod sync {
    pub use crate::sync::atomic;
}

pub mod task {
    use crate::task::Wake;
    pub use crate::task::*;
}

pub mod time {
    pub use crate::time::{Duration, TryFromFloatSecsError};
}
