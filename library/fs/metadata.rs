//! What the system knows about a file, besides its contents.

use super::call;
use crate::fmt;
use crate::io::{self, Error, ErrorKind};
use crate::os::linux::raw::stat;
use crate::path::Path;
use crate::sys::files::{self, Status, Timestamp};
use crate::time::SystemTime;

// A file's mode holds its type in the high bits, and its permissions in the low.
const TYPE_BITS: u32 = 0o170000;
const WRITE_BITS: u32 = 0o222;

/// A file's type, size, permissions and age.
#[derive(Clone)]
pub struct Metadata {
    pub(crate) stat: stat,
    /// Not every file system keeps these two.
    accessed: Option<SystemTime>,
    created: Option<SystemTime>,
}

/// Whether something is a file, a directory or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType {
    pub(crate) mode: u32,
}

/// Who may do what with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions {
    pub(crate) mode: u32,
}

macro_rules! type_tests {
    ($($(#[$doc:meta])* $test:ident $bits:literal,)*) => {
        impl FileType {
            $($(#[$doc])*
            pub fn $test(&self) -> bool {
                self.mode == $bits
            })*
        }

        impl Metadata {
            $($(#[$doc])*
            pub fn $test(&self) -> bool {
                self.file_type().$test()
            })*
        }
    };
}

type_tests! {
    /// Whether it is an ordinary file.
    is_file 0o100000,
    /// Whether it is a directory.
    is_dir 0o040000,
    /// Whether it is a symbolic link.
    is_symlink 0o120000,
}

impl Metadata {
    pub(super) fn of(directory: i32, path: &Path, flags: i32) -> io::Result<Metadata> {
        let mut status = Status::default();
        call(path, |path| unsafe {
            files::statx(directory, path, flags, files::WHOLE_STATUS, &raw mut status)
        })?;

        let if_kept = |bit: u32, time: Timestamp| {
            (status.known & bit != 0).then(|| SystemTime::from_unix(time.seconds, time.nanos))
        };
        Ok(Metadata {
            stat: status.to_stat(),
            accessed: if_kept(files::HAS_ACCESSED, status.accessed),
            created: if_kept(files::HAS_CREATED, status.created),
        })
    }

    /// The type of the file.
    pub fn file_type(&self) -> FileType {
        FileType { mode: self.stat.st_mode & TYPE_BITS }
    }

    /// The size in bytes.
    pub fn len(&self) -> u64 {
        self.stat.st_size as u64
    }

    /// Who may do what with it.
    pub fn permissions(&self) -> Permissions {
        Permissions { mode: self.stat.st_mode }
    }

    /// When it was last written.
    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::from_unix(self.stat.st_mtime, self.stat.st_mtime_nsec as u32))
    }

    /// When it was last read.
    pub fn accessed(&self) -> io::Result<SystemTime> {
        let missing = "access time is not available for the filesystem";
        self.accessed.ok_or_else(|| Error::library(ErrorKind::Unsupported, missing))
    }

    /// When it was made.
    pub fn created(&self) -> io::Result<SystemTime> {
        let missing = "creation time is not available for the filesystem";
        self.created.ok_or_else(|| Error::library(ErrorKind::Unsupported, missing))
    }
}

impl fmt::Debug for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metadata")
            .field("file_type", &self.file_type())
            .field("permissions", &self.permissions())
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

impl Permissions {
    /// Whether nobody may write.
    pub fn readonly(&self) -> bool {
        self.mode & WRITE_BITS == 0
    }

    /// Lets nobody write, or everybody.
    pub fn set_readonly(&mut self, readonly: bool) {
        self.mode = if readonly { self.mode & !WRITE_BITS } else { self.mode | WRITE_BITS };
    }
}

/// What the system knows about the file that `path` leads to.
pub fn metadata<P: AsRef<Path>>(path: P) -> io::Result<Metadata> {
    Metadata::of(files::CURRENT_DIRECTORY, path.as_ref(), 0)
}

/// Like `metadata`, but a symbolic link is described and not followed.
pub fn symlink_metadata<P: AsRef<Path>>(path: P) -> io::Result<Metadata> {
    Metadata::of(files::CURRENT_DIRECTORY, path.as_ref(), files::NO_FOLLOW)
}

/// Whether `path` leads anywhere, or an error if that cannot be told.
pub fn exists<P: AsRef<Path>>(path: P) -> io::Result<bool> {
    match metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        result => result.map(|_| true),
    }
}

/// Changes who may do what with a file.
pub fn set_permissions<P: AsRef<Path>>(path: P, permissions: Permissions) -> io::Result<()> {
    call(path.as_ref(), |path| unsafe { files::chmod(path, permissions.mode) }).map(drop)
}
