//! What only Unix has, as traits that add methods to the portable types.

/// Declares a trait together with its only implementation.
macro_rules! extension {
    (
        $(#[$doc:meta])* $Trait:ident for $Type:ty {
            $($(#[$method_doc:meta])* fn $method:ident $parameters:tt -> $Output:ty $body:block)*
        }
    ) => {
        $(#[$doc])*
        pub trait $Trait {
            $($(#[$method_doc])* fn $method $parameters -> $Output;)*
        }

        impl $Trait for $Type {
            $(#[inline]
            fn $method $parameters -> $Output $body)*
        }
    };
}

pub mod fs;
pub mod net;
pub use super::fd as io;

/// The strings of the system are plain bytes.
pub mod ffi {
    use crate::ffi::{OsStr, OsString};

    extension! {
        /// An `OsStr` as bytes.
        OsStrExt for OsStr {
            /// Views bytes as a string.
            fn from_bytes(bytes: &[u8]) -> &Self { OsStr::from_raw_bytes(bytes) }
            /// The bytes.
            fn as_bytes(&self) -> &[u8] { &self.0 }
        }
    }

    extension! {
        /// An `OsString` as bytes.
        OsStringExt for OsString {
            /// Wraps the bytes.
            fn from_vec(bytes: Vec<u8>) -> Self { OsString(bytes) }
            /// Unwraps the bytes.
            fn into_vec(self) -> Vec<u8> { self.0 }
        }
    }
}

/// A process may be ended by a signal.
pub mod process {
    use crate::process::ExitStatus;

    extension! {
        /// An `ExitStatus` as the number that `waitpid` gives.
        ExitStatusExt for ExitStatus {
            /// Wraps the number.
            fn from_raw(raw: i32) -> Self { ExitStatus(raw) }
            /// Unwraps the number.
            fn into_raw(self) -> i32 { self.0 }
            /// The signal that ended the process, if one did.
            fn signal(&self) -> Option<i32> { self.fatal_signal() }
        }
    }
}

/// The traits, to import all at once.
pub mod prelude {
    pub use super::ffi::*;
    pub use super::fs::{DirEntryExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};
    pub use super::io::*;
    pub use super::process::*;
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
