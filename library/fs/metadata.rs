//! What the system knows about a file, besides its contents.

use super::call;
use crate::io::{self, ErrorKind};
use crate::path::Path;
use crate::sys::files::{self, Status};
use crate::time::SystemTime;

// A file's mode holds its type in the high bits, and its permissions in the low.
const TYPE_BITS: u16 = 0o170000;
const WRITE_BITS: u16 = 0o222;

/// A file's type, size, permissions and age.
#[derive(Clone, Debug)]
pub struct Metadata {
    mode: u16,
    len: u64,
    modified: SystemTime,
}

/// Whether something is a file, a directory or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType {
    mode: u16,
}

/// Who may do what with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions {
    mode: u16,
}

macro_rules! type_tests {
    () => {
        /// Whether it is an ordinary file.
        pub fn is_file(&self) -> bool {
            self.mode & TYPE_BITS == 0o100000
        }

        /// Whether it is a directory.
        pub fn is_dir(&self) -> bool {
            self.mode & TYPE_BITS == 0o040000
        }

        /// Whether it is a symbolic link.
        pub fn is_symlink(&self) -> bool {
            self.mode & TYPE_BITS == 0o120000
        }
    };
}

impl FileType {
    type_tests!();
}

impl Metadata {
    pub(super) fn of(directory: i32, path: &Path, flags: i32) -> io::Result<Metadata> {
        let mut status = Status::default();
        call(path, |path| unsafe {
            files::statx(directory, path, flags, files::BASIC_STATUS, &raw mut status)
        })?;
        Ok(Metadata {
            mode: status.mode,
            len: status.size,
            modified: SystemTime::from_unix(status.modified, status.modified_nanos),
        })
    }

    type_tests!();

    /// The type of the file.
    pub fn file_type(&self) -> FileType {
        FileType { mode: self.mode & TYPE_BITS }
    }

    /// The size in bytes.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Who may do what with it.
    pub fn permissions(&self) -> Permissions {
        Permissions { mode: self.mode & !TYPE_BITS }
    }

    /// When it was last written.
    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(self.modified)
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
    call(path.as_ref(), |path| unsafe { files::chmod(path, permissions.mode as u32) }).map(drop)
}
