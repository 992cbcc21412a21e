//! Files and directories. A path is text that ends with a zero byte.

pub(crate) const WRITE_ONLY: i32 = 0o1;
pub(crate) const READ_WRITE: i32 = 0o2;
pub(crate) const CREATE: i32 = 0o100;
pub(crate) const EXCLUSIVE: i32 = 0o200;
pub(crate) const TRUNCATE: i32 = 0o1000;
pub(crate) const APPEND: i32 = 0o2000;
pub(crate) const CLOSE_ON_EXEC: i32 = 0o2000000;

pub(crate) const CURRENT_DIRECTORY: i32 = -100;
pub(crate) const NO_FOLLOW: i32 = 0x100;
pub(crate) const EMPTY_PATH: i32 = 0x1000;
pub(crate) const BASIC_STATUS: u32 = 0x7FF;

pub(crate) const PATH_MAX: usize = 4096;

/// Where the name lies in what `readdir` points to.
pub(crate) const ENTRY_NAME_OFFSET: usize = 19;

/// A `struct statx`, which unlike `struct stat` is the same on every processor.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Status {
    before_mode: [u32; 7],
    pub(crate) mode: u16,
    inode: u64,
    pub(crate) size: u64,
    before_modified: [u64; 8],
    pub(crate) modified: i64,
    pub(crate) modified_nanos: u32,
    rest: [u64; 16],
}

unsafe extern "C" {
    pub(crate) fn open(path: *const u8, flags: i32, mode: u32) -> i32;
    pub(crate) fn close(file: i32) -> i32;
    pub(crate) fn dup(file: i32) -> i32;
    pub(crate) fn lseek(file: i32, offset: i64, origin: i32) -> i64;
    pub(crate) fn ftruncate(file: i32, len: i64) -> i32;
    pub(crate) fn fsync(file: i32) -> i32;
    pub(crate) fn isatty(file: i32) -> i32;
    pub(crate) fn statx(
        directory: i32,
        path: *const u8,
        flags: i32,
        wanted: u32,
        status: *mut Status,
    ) -> i32;
    pub(crate) fn chmod(path: *const u8, mode: u32) -> i32;
    pub(crate) fn unlink(path: *const u8) -> i32;
    pub(crate) fn rename(from: *const u8, to: *const u8) -> i32;
    pub(crate) fn link(from: *const u8, to: *const u8) -> i32;
    pub(crate) fn readlink(path: *const u8, target: *mut u8, size: usize) -> isize;
    pub(crate) fn realpath(path: *const u8, resolved: *mut u8) -> *mut u8;
    pub(crate) fn mkdir(path: *const u8, mode: u32) -> i32;
    pub(crate) fn rmdir(path: *const u8) -> i32;
    pub(crate) fn chdir(path: *const u8) -> i32;
    pub(crate) fn opendir(path: *const u8) -> *mut u8;
    pub(crate) fn readdir(directory: *mut u8) -> *const u8;
    pub(crate) fn closedir(directory: *mut u8) -> i32;
}
