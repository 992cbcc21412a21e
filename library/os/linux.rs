//! What only Linux has.

/// C's types for what is known of a file.
#[deprecated = "use the crate `libc`"]
pub mod raw {
    pub use crate::os::unix::raw::{
        blkcnt_t, blksize_t, dev_t, ino_t, mode_t, nlink_t, off_t, pthread_t, time_t,
    };

    /// C's `struct stat`.
    #[cfg(target_arch = "x86_64")]
    #[derive(Clone)]
    #[repr(C)]
    pub struct stat {
        pub st_dev: u64,
        pub st_ino: u64,
        pub st_nlink: u64,
        pub st_mode: u32,
        pub st_uid: u32,
        pub st_gid: u32,
        pub __pad0: i32,
        pub st_rdev: u64,
        pub st_size: i64,
        pub st_blksize: i64,
        pub st_blocks: i64,
        pub st_atime: i64,
        pub st_atime_nsec: i64,
        pub st_mtime: i64,
        pub st_mtime_nsec: i64,
        pub st_ctime: i64,
        pub st_ctime_nsec: i64,
        pub __unused: [i64; 3],
    }

    /// C's `struct stat`.
    #[cfg(target_arch = "aarch64")]
    #[derive(Clone)]
    #[repr(C)]
    pub struct stat {
        pub st_dev: u64,
        pub st_ino: u64,
        pub st_mode: u32,
        pub st_nlink: u32,
        pub st_uid: u32,
        pub st_gid: u32,
        pub st_rdev: u64,
        pub __pad1: u64,
        pub st_size: i64,
        pub st_blksize: i32,
        pub __pad2: i32,
        pub st_blocks: i64,
        pub st_atime: i64,
        pub st_atime_nsec: i64,
        pub st_mtime: i64,
        pub st_mtime_nsec: i64,
        pub st_ctime: i64,
        pub st_ctime_nsec: i64,
        pub __unused: [i32; 2],
    }
}

/// What `os::unix::fs` tells of a file, under C's names.
pub mod fs {
    use super::raw::stat;
    use crate::fs::Metadata;

    extension! {
        /// The fields of C's `struct stat`.
        MetadataExt for Metadata {
            /// All of them.
            #[deprecated = "each field has a method of its own"]
            fn as_raw_stat(&self) -> &stat { &self.stat }
            fn st_dev(&self) -> u64 { self.stat.st_dev }
            fn st_ino(&self) -> u64 { self.stat.st_ino }
            fn st_mode(&self) -> u32 { self.stat.st_mode }
            fn st_nlink(&self) -> u64 { self.stat.st_nlink as u64 }
            fn st_uid(&self) -> u32 { self.stat.st_uid }
            fn st_gid(&self) -> u32 { self.stat.st_gid }
            fn st_rdev(&self) -> u64 { self.stat.st_rdev }
            fn st_size(&self) -> u64 { self.stat.st_size as u64 }
            fn st_atime(&self) -> i64 { self.stat.st_atime }
            fn st_atime_nsec(&self) -> i64 { self.stat.st_atime_nsec }
            fn st_mtime(&self) -> i64 { self.stat.st_mtime }
            fn st_mtime_nsec(&self) -> i64 { self.stat.st_mtime_nsec }
            fn st_ctime(&self) -> i64 { self.stat.st_ctime }
            fn st_ctime_nsec(&self) -> i64 { self.stat.st_ctime_nsec }
            fn st_blksize(&self) -> u64 { self.stat.st_blksize as u64 }
            fn st_blocks(&self) -> u64 { self.stat.st_blocks as u64 }
        }
    }
}

/// A Unix socket may have an *abstract* name, which is in no directory and ends with the socket.
pub mod net {
    use crate::io;
    use crate::marker::Sealed;
    use crate::os::unix::net::SocketAddr;

    /// A setting of TCP that other systems lack.
    pub trait TcpStreamExt: Sealed {
        /// Whether what arrives is acknowledged at once. The system may turn this off again.
        fn quickack(&self) -> io::Result<bool>;

        /// Turns that on or off.
        fn set_quickack(&self, is_on: bool) -> io::Result<()>;
    }

    /// Addresses with abstract names.
    pub trait SocketAddrExt: Sealed {
        /// The address with this name, which may hold any bytes.
        fn from_abstract_name<N: AsRef<[u8]>>(name: N) -> io::Result<SocketAddr>;

        /// The name, if it has one.
        fn as_abstract_name(&self) -> Option<&[u8]>;
    }

    impl Sealed for SocketAddr {}

    impl SocketAddrExt for SocketAddr {
        fn from_abstract_name<N: AsRef<[u8]>>(name: N) -> io::Result<SocketAddr> {
            SocketAddr::of_abstract_name(name.as_ref())
        }

        fn as_abstract_name(&self) -> Option<&[u8]> {
            self.abstract_name()
        }
    }
}
