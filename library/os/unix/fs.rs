//! Modes, owners, inodes and symbolic links.

use crate::fs::{self, DirBuilder, DirEntry, FileType, Metadata, OpenOptions, Permissions};
use crate::io;
use crate::os::fd::{AsFd, AsRawFd};
use crate::path::Path;
use crate::sys::files;

/// Makes `link` a symbolic link that points to `original`.
pub fn symlink<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> io::Result<()> {
    fs::call_with_two(original.as_ref(), link.as_ref(), |from, to| unsafe {
        files::symlink(from, to)
    })
}

/// Gives a file to another user, another group, or both. A symbolic link is followed.
pub fn chown<P: AsRef<Path>>(path: P, user: Option<u32>, group: Option<u32>) -> io::Result<()> {
    let (user, group) = (or_same(user), or_same(group));
    fs::call(path.as_ref(), |path| unsafe { files::chown(path, user, group) }).map(drop)
}

/// As `chown`, but a symbolic link is itself changed.
pub fn lchown<P: AsRef<Path>>(path: P, user: Option<u32>, group: Option<u32>) -> io::Result<()> {
    let (user, group) = (or_same(user), or_same(group));
    fs::call(path.as_ref(), |path| unsafe { files::lchown(path, user, group) }).map(drop)
}

/// As `chown`, for a file that is open.
pub fn fchown<F: AsFd>(file: F, user: Option<u32>, group: Option<u32>) -> io::Result<()> {
    let (user, group) = (or_same(user), or_same(group));
    let fd = file.as_fd().as_raw_fd();
    fs::checked(|| unsafe { files::fchown(fd, user, group) as isize }).map(drop)
}

fn or_same(owner: Option<u32>) -> u32 {
    owner.unwrap_or(files::SAME_OWNER)
}

/// Makes a directory the root, for this process. The current directory stays where it is.
pub fn chroot<P: AsRef<Path>>(directory: P) -> io::Result<()> {
    fs::call(directory.as_ref(), |path| unsafe { files::chroot(path) }).map(drop)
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
        fn dev(&self) -> u64 { self.stat.st_dev }
        fn ino(&self) -> u64 { self.stat.st_ino }
        fn mode(&self) -> u32 { self.stat.st_mode }
        fn nlink(&self) -> u64 { self.stat.st_nlink as u64 }
        fn uid(&self) -> u32 { self.stat.st_uid }
        fn gid(&self) -> u32 { self.stat.st_gid }
        fn rdev(&self) -> u64 { self.stat.st_rdev }
        fn size(&self) -> u64 { self.stat.st_size as u64 }
        fn atime(&self) -> i64 { self.stat.st_atime }
        fn atime_nsec(&self) -> i64 { self.stat.st_atime_nsec }
        fn mtime(&self) -> i64 { self.stat.st_mtime }
        fn mtime_nsec(&self) -> i64 { self.stat.st_mtime_nsec }
        fn ctime(&self) -> i64 { self.stat.st_ctime }
        fn ctime_nsec(&self) -> i64 { self.stat.st_ctime_nsec }
        fn blksize(&self) -> u64 { self.stat.st_blksize as u64 }
        fn blocks(&self) -> u64 { self.stat.st_blocks as u64 }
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
