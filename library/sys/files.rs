//! Files and directories. A path is text that ends with a zero byte.

use crate::os::linux::raw::stat;

pub(crate) const WRITE_ONLY: i32 = 0o1;
pub(crate) const READ_WRITE: i32 = 0o2;
pub(crate) const CREATE: i32 = 0o100;
pub(crate) const EXCLUSIVE: i32 = 0o200;
pub(crate) const TRUNCATE: i32 = 0o1000;
pub(crate) const APPEND: i32 = 0o2000;
pub(crate) const CLOSE_ON_EXEC: i32 = 0o2000000;
/// Opens a directory, and neither a link to one nor anything else.
pub(crate) const REAL_DIRECTORY: i32 =
    if cfg!(target_arch = "x86_64") { 0o600000 } else { 0o140000 };

/// For `unlinkat`.
pub(crate) const REMOVE_DIRECTORY: i32 = 0x200;

pub(crate) const CURRENT_DIRECTORY: i32 = -100;
pub(crate) const NO_FOLLOW: i32 = 0x100;
pub(crate) const EMPTY_PATH: i32 = 0x1000;
pub(crate) const WHOLE_STATUS: u32 = 0xFFF;
pub(crate) const HAS_ACCESSED: u32 = 0x20;
pub(crate) const HAS_CREATED: u32 = 0x800;

/// `F_DUPFD_CLOEXEC`
pub(crate) const PRIVATE_COPY: i32 = 1030;

pub(crate) const LOCK_SHARED: i32 = 1;
pub(crate) const LOCK_ALONE: i32 = 2;
pub(crate) const LOCK_AT_ONCE: i32 = 4;
pub(crate) const UNLOCK: i32 = 8;

/// For `futimens`: the seconds and nanoseconds of a time that is not to change.
pub(crate) const SAME_TIME: [i64; 2] = [0, (1 << 30) - 2];

/// For `chown`: a user or a group that is not to change.
pub(crate) const SAME_OWNER: u32 = u32::MAX;

pub(crate) const PATH_MAX: usize = 4096;

/// Where the name lies in what `readdir` points to. The inode is at the start.
pub(crate) const ENTRY_NAME_OFFSET: usize = 19;

/// A `struct statx`, which unlike `struct stat` is the same on every processor.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Status {
    /// Which of the fields were filled in.
    pub(crate) known: u32,
    block_size: u32,
    attributes: u64,
    links: u32,
    user: u32,
    group: u32,
    mode: u16,
    inode: u64,
    size: u64,
    blocks: u64,
    known_attributes: u64,
    pub(crate) accessed: Timestamp,
    pub(crate) created: Timestamp,
    changed: Timestamp,
    modified: Timestamp,
    represented_device: Device,
    device: Device,
    rest: [u64; 14],
}

impl Status {
    pub(crate) fn to_stat(&self) -> stat {
        stat {
            st_dev: self.device.number(),
            st_ino: self.inode,
            st_nlink: self.links.into(),
            st_mode: self.mode.into(),
            st_uid: self.user,
            st_gid: self.group,
            st_rdev: self.represented_device.number(),
            st_size: self.size as i64,
            st_blksize: self.block_size as _,
            st_blocks: self.blocks as i64,
            st_atime: self.accessed.seconds,
            st_atime_nsec: self.accessed.nanos.into(),
            st_mtime: self.modified.seconds,
            st_mtime_nsec: self.modified.nanos.into(),
            st_ctime: self.changed.seconds,
            st_ctime_nsec: self.changed.nanos.into(),
            // SAFETY: the rest is padding, which differs between processors and is all integers.
            ..unsafe { crate::mem::zeroed() }
        }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Timestamp {
    pub(crate) seconds: i64,
    pub(crate) nanos: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Device {
    major: u32,
    minor: u32,
}

impl Device {
    /// C's `makedev`. The two numbers once had 12 and 8 bits, and the rest were added above.
    fn number(self) -> u64 {
        let (major, minor) = (self.major as u64, self.minor as u64);
        (major >> 12) << 44 | (minor >> 8) << 20 | (major & 0xFFF) << 8 | minor & 0xFF
    }
}

unsafe extern "C" {
    pub(crate) fn open(path: *const u8, flags: i32, mode: u32) -> i32;
    pub(crate) fn openat(directory: i32, path: *const u8, flags: i32, mode: u32) -> i32;
    pub(crate) fn close(file: i32) -> i32;
    pub(crate) fn fcntl(file: i32, command: i32, argument: usize) -> i32;
    pub(crate) fn dup2(file: i32, target: i32) -> i32;
    pub(crate) fn pipe2(ends: *mut [i32; 2], flags: i32) -> i32;
    pub(crate) fn lseek(file: i32, offset: i64, origin: i32) -> i64;
    pub(crate) fn pread(file: i32, buffer: *mut u8, len: usize, offset: u64) -> isize;
    pub(crate) fn pwrite(file: i32, bytes: *const u8, len: usize, offset: u64) -> isize;
    pub(crate) fn ftruncate(file: i32, len: i64) -> i32;
    pub(crate) fn fsync(file: i32) -> i32;
    pub(crate) fn fchmod(file: i32, mode: u32) -> i32;
    pub(crate) fn fchown(file: i32, user: u32, group: u32) -> i32;
    pub(crate) fn futimens(file: i32, accessed_and_modified: *const [[i64; 2]; 2]) -> i32;
    pub(crate) fn flock(file: i32, operation: i32) -> i32;
    pub(crate) fn isatty(file: i32) -> i32;
    pub(crate) fn statx(
        directory: i32,
        path: *const u8,
        flags: i32,
        wanted: u32,
        status: *mut Status,
    ) -> i32;
    pub(crate) fn chmod(path: *const u8, mode: u32) -> i32;
    pub(crate) fn chown(path: *const u8, user: u32, group: u32) -> i32;
    pub(crate) fn lchown(path: *const u8, user: u32, group: u32) -> i32;
    pub(crate) fn chroot(path: *const u8) -> i32;
    pub(crate) fn unlink(path: *const u8) -> i32;
    pub(crate) fn unlinkat(directory: i32, path: *const u8, flags: i32) -> i32;
    pub(crate) fn rename(from: *const u8, to: *const u8) -> i32;
    pub(crate) fn link(from: *const u8, to: *const u8) -> i32;
    pub(crate) fn symlink(from: *const u8, to: *const u8) -> i32;
    pub(crate) fn readlink(path: *const u8, target: *mut u8, size: usize) -> isize;
    pub(crate) fn realpath(path: *const u8, resolved: *mut u8) -> *mut u8;
    pub(crate) fn mkdir(path: *const u8, mode: u32) -> i32;
    pub(crate) fn rmdir(path: *const u8) -> i32;
    pub(crate) fn chdir(path: *const u8) -> i32;
    pub(crate) fn opendir(path: *const u8) -> *mut u8;
    pub(crate) fn fdopendir(file: i32) -> *mut u8;
    pub(crate) fn readdir(directory: *mut u8) -> *const u8;
    pub(crate) fn closedir(directory: *mut u8) -> i32;
}

/// Opens `/dev/null` in place of each standard stream that is closed. Otherwise the next file to
/// be opened would get its number, and with it all that the program prints.
pub(crate) fn open_standard_streams() {
    const GET_FLAGS: i32 = 1;
    for file in 0..3 {
        let is_closed = unsafe { fcntl(file, GET_FLAGS, 0) } < 0;
        // `open` gives the lowest number that is free.
        if is_closed && unsafe { open(b"/dev/null\0".as_ptr(), READ_WRITE, 0) } < 0 {
            unsafe { super::abort() }
        }
    }
}
