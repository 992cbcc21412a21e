//! Modes, owners, inodes and symbolic links.

use crate::fs::{self, DirBuilder, DirEntry, FileType, Metadata, OpenOptions, Permissions};
use crate::io;
use crate::os::fd::AsRawFd;
use crate::path::Path;
use crate::sys::files;

/// Makes `link` a symbolic link that points to `original`.
pub fn symlink<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> io::Result<()> {
    fs::call_with_two(original.as_ref(), link.as_ref(), |from, to| unsafe {
        files::symlink(from, to)
    })
}

extension! {
    /// Permissions as the number that `chmod` takes.
    PermissionsExt for Permissions {
        /// Wraps the number.
        fn from_mode(mode: u32) -> Self { Permissions { mode } }
        /// The number. If it came from a file, the high bits hold the file's type.
        fn mode(&self) -> u32 { self.mode }
        /// Changes the number.
        fn set_mode(&mut self, mode: u32) -> () { self.mode = mode }
    }
}

extension! {
    /// The other arguments of `open`.
    OpenOptionsExt for OpenOptions {
        /// The permissions of a file that is made.
        fn mode(&mut self, mode: u32) -> &mut Self {
            self.mode = mode;
            self
        }
        /// More flags. Those that choose between reading and writing are ignored.
        fn custom_flags(&mut self, flags: i32) -> &mut Self {
            self.custom_flags = flags & !(files::WRITE_ONLY | files::READ_WRITE);
            self
        }
    }
}

extension! {
    /// The other argument of `mkdir`.
    DirBuilderExt for DirBuilder {
        /// The permissions of a directory that is made.
        fn mode(&mut self, mode: u32) -> &mut Self {
            self.mode = mode;
            self
        }
    }
}

extension! {
    /// What a directory itself says of an entry.
    DirEntryExt for DirEntry {
        /// The number of the file on its device.
        fn ino(&self) -> u64 { self.inode }
    }
}

extension! {
    /// The rarer types of file.
    FileTypeExt for FileType {
        /// Whether it is a named pipe.
        fn is_fifo(&self) -> bool { self.mode == 0o010000 }
        /// Whether it is a device like a terminal.
        fn is_char_device(&self) -> bool { self.mode == 0o020000 }
        /// Whether it is a device like a disk.
        fn is_block_device(&self) -> bool { self.mode == 0o060000 }
        /// Whether it is a socket.
        fn is_socket(&self) -> bool { self.mode == 0o140000 }
    }
}

extension! {
    /// The fields of C's `struct stat`, under their own names.
    MetadataExt for Metadata {
        fn dev(&self) -> u64 { self.0.device.number() }
        fn ino(&self) -> u64 { self.0.inode }
        fn mode(&self) -> u32 { self.0.mode.into() }
        fn nlink(&self) -> u64 { self.0.links.into() }
        fn uid(&self) -> u32 { self.0.user }
        fn gid(&self) -> u32 { self.0.group }
        fn rdev(&self) -> u64 { self.0.represented_device.number() }
        fn size(&self) -> u64 { self.0.size }
        fn atime(&self) -> i64 { self.0.accessed.seconds }
        fn atime_nsec(&self) -> i64 { self.0.accessed.nanos.into() }
        fn mtime(&self) -> i64 { self.0.modified.seconds }
        fn mtime_nsec(&self) -> i64 { self.0.modified.nanos.into() }
        fn ctime(&self) -> i64 { self.0.changed.seconds }
        fn ctime_nsec(&self) -> i64 { self.0.changed.nanos.into() }
        fn blksize(&self) -> u64 { self.0.block_size.into() }
        fn blocks(&self) -> u64 { self.0.blocks }
    }
}

/// Reading and writing at a given position, which leaves the file's own position alone.
pub trait FileExt {
    /// Reads some bytes from `offset` on, and says how many.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;

    /// Writes some of `bytes` from `offset` on, and says how many.
    fn write_at(&self, bytes: &[u8], offset: u64) -> io::Result<usize>;

    /// Fills `buffer` from `offset` on.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        io::Read::read_exact(&mut At { file: self, offset }, buffer)
    }

    /// Writes all of `bytes` from `offset` on.
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        io::Write::write_all(&mut At { file: self, offset }, bytes)
    }
}

impl FileExt for fs::File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let file = self.as_raw_fd();
        fs::checked(|| unsafe { files::pread(file, buffer.as_mut_ptr(), buffer.len(), offset) })
    }

    fn write_at(&self, bytes: &[u8], offset: u64) -> io::Result<usize> {
        let file = self.as_raw_fd();
        fs::checked(|| unsafe { files::pwrite(file, bytes.as_ptr(), bytes.len(), offset) })
    }
}

/// A file with a position of its own.
struct At<'a, F: ?Sized> {
    file: &'a F,
    offset: u64,
}

impl<F: FileExt + ?Sized> io::Read for At<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(buffer, self.offset).inspect(|&count| self.offset += count as u64)
    }
}

impl<F: FileExt + ?Sized> io::Write for At<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_at(bytes, self.offset).inspect(|&count| self.offset += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
