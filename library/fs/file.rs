//! An open file.

use super::{Metadata, Permissions, call, checked};
use crate::io::{self, Error, ErrorKind, Read, Seek, SeekFrom, all_buffers, unbuffered};
use crate::os::fd::{AsRawFd, FromRawFd, OwnedFd, owns_descriptor};
use crate::path::Path;
use crate::sync::Arc;
use crate::sys::{self, files};

/// An open file, which is closed when this is dropped.
#[derive(Debug)]
pub struct File {
    fd: OwnedFd,
}

owns_descriptor!(File, fd);

impl File {
    /// Opens a file for reading.
    pub fn open<P: AsRef<Path>>(path: P) -> io::Result<File> {
        File::options().read(true).open(path)
    }

    /// Opens a file for writing, made or emptied first.
    pub fn create<P: AsRef<Path>>(path: P) -> io::Result<File> {
        File::options().write(true).create(true).truncate(true).open(path)
    }

    /// Makes a file that must not exist yet.
    pub fn create_new<P: AsRef<Path>>(path: P) -> io::Result<File> {
        File::options().read(true).write(true).create_new(true).open(path)
    }

    /// The other ways to open a file.
    pub fn options() -> OpenOptions {
        OpenOptions::new()
    }

    /// What the system knows about the file.
    pub fn metadata(&self) -> io::Result<Metadata> {
        Metadata::of(self.as_raw_fd(), Path::new(""), files::EMPTY_PATH)
    }

    /// Cuts the file to `len` bytes, or fills it with zeros.
    pub fn set_len(&self, len: u64) -> io::Result<()> {
        checked(|| unsafe { files::ftruncate(self.as_raw_fd(), len as i64) as isize }).map(drop)
    }

    /// Changes who may do what with the file.
    pub fn set_permissions(&self, permissions: Permissions) -> io::Result<()> {
        checked(|| unsafe { files::fchmod(self.as_raw_fd(), permissions.mode) as isize }).map(drop)
    }

    /// Waits until the file is on the disk.
    pub fn sync_all(&self) -> io::Result<()> {
        checked(|| unsafe { files::fsync(self.as_raw_fd()) as isize }).map(drop)
    }

    /// Waits until the file's contents are on the disk.
    pub fn sync_data(&self) -> io::Result<()> {
        self.sync_all()
    }

    /// A second handle, which shares the position.
    pub fn try_clone(&self) -> io::Result<File> {
        Ok(File { fd: self.fd.try_clone()? })
    }
}

impl io::IsTerminal for File {
    fn is_terminal(&self) -> bool {
        self.fd.is_terminal()
    }
}

/// The system keeps the position, so a shared reference is enough.
macro_rules! file_streams {
    ($Handle:ty) => {
        impl Read for $Handle {
            #[inline]
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                sys::read_some(self.as_raw_fd(), buffer).map_err(Error::from_raw_os_error)
            }

            all_buffers!(read);
        }

        unbuffered!($Handle, |file, bytes| sys::write_some(file.as_raw_fd(), bytes)
            .map_err(Error::from_raw_os_error));

        impl Seek for $Handle {
            #[inline]
            fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
                let (origin, offset) = match target {
                    SeekFrom::Start(position) => (0, position as i64),
                    SeekFrom::Current(offset) => (1, offset),
                    SeekFrom::End(offset) => (2, offset),
                };
                let fd = self.as_raw_fd();
                Ok(checked(|| unsafe { files::lseek(fd, offset, origin) as isize })? as u64)
            }
        }
    };
}

file_streams!(File);
file_streams!(&File);
file_streams!(Arc<File>);

macro_rules! open_options {
    ($($(#[$doc:meta])* $option:ident,)*) => {
        /// How to open a file.
        #[derive(Clone, Debug)]
        pub struct OpenOptions {
            $($option: bool,)*
            pub(crate) mode: u32,
            pub(crate) custom_flags: i32,
        }

        impl OpenOptions {
            /// Every option off.
            pub fn new() -> OpenOptions {
                OpenOptions { $($option: false,)* mode: 0o666, custom_flags: 0 }
            }

            $($(#[$doc])*
            pub fn $option(&mut self, is_on: bool) -> &mut OpenOptions {
                self.$option = is_on;
                self
            })*
        }
    };
}

open_options! {
    /// Allows reading.
    read,
    /// Allows writing.
    write,
    /// Makes every write go to the end.
    append,
    /// Empties the file first.
    truncate,
    /// Makes the file if it is missing.
    create,
    /// Makes the file, and fails if it exists.
    create_new,
}

impl OpenOptions {
    /// Opens the file at `path`.
    pub fn open<P: AsRef<Path>>(&self, path: P) -> io::Result<File> {
        let flags = self.flags().map_err(|problem| Error::new(ErrorKind::InvalidInput, problem))?;
        let fd = call(path.as_ref(), |path| unsafe { files::open(path, flags, self.mode) })?;
        Ok(unsafe { File::from_raw_fd(fd as i32) })
    }

    fn flags(&self) -> Result<i32, &'static str> {
        let (writes, creates) = (self.write || self.append, self.create || self.create_new);
        if (!writes && (creates || self.truncate))
            || (self.append && self.truncate && !self.create_new)
        {
            return Err("creating or truncating a file requires write or append access");
        }
        if !writes && !self.read {
            return Err("must specify at least one of read, write, or append access");
        }
        let choices = [
            (writes, if self.read { files::READ_WRITE } else { files::WRITE_ONLY }),
            (self.append, files::APPEND),
            (self.truncate, files::TRUNCATE),
            (creates, files::CREATE),
            (self.create_new, files::EXCLUSIVE),
        ];
        Ok(choices
            .iter()
            .filter(|choice| choice.0)
            .fold(files::CLOSE_ON_EXEC | self.custom_flags, |flags, choice| flags | choice.1))
    }
}
