//! What only Unix has, as traits that add methods to the portable types.

pub mod fs;
pub mod net;
pub mod process;
pub use super::fd as io;

/// The strings of the system are plain bytes.
pub mod ffi {
    use crate::ffi::{OsStr, OsString};

    extension! {
        /// An `OsStr` as bytes.
        OsStrExt: Sealed for OsStr {
            /// Views bytes as a string.
            fn from_bytes(bytes: &[u8]) -> &Self { OsStr::from_raw_bytes(bytes) }
            /// The bytes.
            fn as_bytes(&self) -> &[u8] { &self.0 }
        }
    }

    extension! {
        /// An `OsString` as bytes.
        OsStringExt: Sealed for OsString {
            /// Wraps the bytes.
            fn from_vec(bytes: Vec<u8>) -> Self { OsString(bytes) }
            /// Unwraps the bytes.
            fn into_vec(self) -> Vec<u8> { self.0 }
        }
    }
}

/// C's names for some numbers.
#[deprecated = "use the crate `libc`"]
pub mod raw {
    crate::ffi::c_types! {
        uid_t = u32, gid_t = u32, pid_t = i32, pthread_t = u64, time_t = i64, mode_t = u32,
        blkcnt_t = u64, blksize_t = u64, dev_t = u64, ino_t = u64, nlink_t = u64, off_t = u64
    }
}

/// The traits, to import all at once.
pub mod prelude {
    pub use super::ffi::*;
    pub use super::fs::{
        DirEntryExt, FileExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt,
    };
    pub use super::io::*;
    pub use super::process::{CommandExt, ExitStatusExt};
    pub use super::thread::JoinHandleExt;
}

/// A thread is one of POSIX's.
pub mod thread {
    use crate::thread::JoinHandle;

    /// A `pthread_t`.
    pub type RawPthread = u64;

    /// A `JoinHandle` as the C library knows it.
    pub trait JoinHandleExt {
        /// The thread, which the handle still answers for.
        fn as_pthread_t(&self) -> RawPthread;

        /// The thread, which the caller must now join or detach.
        fn into_pthread_t(self) -> RawPthread;
    }

    impl<T> JoinHandleExt for JoinHandle<T> {
        fn as_pthread_t(&self) -> RawPthread {
            self.native.0 as RawPthread
        }

        fn into_pthread_t(self) -> RawPthread {
            crate::mem::ManuallyDrop::new(self.native).0 as RawPthread
        }
    }
}
