//! Files and directories.

mod directory;
mod file;
mod lock;
mod metadata;
mod times;

pub use self::directory::*;
pub use self::file::{File, OpenOptions};
pub use self::lock::TryLockError;
pub use self::metadata::*;
pub use self::times::FileTimes;
use crate::ffi::{CStr, CString};
use crate::io::{self, Error, ErrorKind, Read, Write};
use crate::path::{Path, PathBuf};
use crate::sys::{self, files};

fn c_path(path: &Path) -> io::Result<CString> {
    CString::new(&path.0).map_err(|_| {
        Error::library(ErrorKind::InvalidInput, "file name contained an unexpected NUL byte")
    })
}

/// Makes a system call that is negative on failure.
pub(crate) fn checked(call: impl FnMut() -> isize) -> io::Result<usize> {
    sys::retry(call).map_err(Error::from_raw_os_error)
}

/// Makes a system call that takes a path.
pub(crate) fn call(path: &Path, mut call: impl FnMut(*const u8) -> i32) -> io::Result<usize> {
    let path = c_path(path)?;
    checked(|| call(path.as_ptr().cast()) as isize)
}

/// Makes a system call that takes two paths.
pub(crate) fn call_with_two(
    first: &Path,
    second: &Path,
    mut function: impl FnMut(*const u8, *const u8) -> i32,
) -> io::Result<()> {
    let second = c_path(second)?;
    call(first, |first| function(first, second.as_ptr().cast())).map(drop)
}

/// All the bytes of a file.
pub fn read<P: AsRef<Path>>(path: P) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// All the text of a file.
pub fn read_to_string<P: AsRef<Path>>(path: P) -> io::Result<String> {
    io::read_to_string(File::open(path)?)
}

/// Makes a file hold `contents` and nothing else.
pub fn write<P: AsRef<Path>, C: AsRef<[u8]>>(path: P, contents: C) -> io::Result<()> {
    File::create(path)?.write_all(contents.as_ref())
}

/// Copies a file with its permissions, and says how long it is.
pub fn copy<P: AsRef<Path>, Q: AsRef<Path>>(from: P, to: Q) -> io::Result<u64> {
    let mut source = File::open(from)?;
    let facts = source.metadata()?;
    if !facts.is_file() {
        let message = "the source path is neither a regular file nor a symlink to a regular file";
        return Err(Error::library(ErrorKind::InvalidInput, message));
    }
    // A private file's copy is private from the start.
    let mut options = File::options();
    options.mode = facts.permissions().mode;
    let mut target = options.write(true).create(true).truncate(true).open(to.as_ref())?;
    if target.metadata()?.is_file() {
        set_permissions(to, facts.permissions())?;
    }
    io::copy(&mut source, &mut target)
}

/// Deletes a file.
pub fn remove_file<P: AsRef<Path>>(path: P) -> io::Result<()> {
    call(path.as_ref(), |path| unsafe { files::unlink(path) }).map(drop)
}

/// Moves a file or directory, in place of whatever was there.
pub fn rename<P: AsRef<Path>, Q: AsRef<Path>>(from: P, to: Q) -> io::Result<()> {
    call_with_two(from.as_ref(), to.as_ref(), |from, to| unsafe { files::rename(from, to) })
}

/// Gives a file a second name.
pub fn hard_link<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> io::Result<()> {
    call_with_two(original.as_ref(), link.as_ref(), |from, to| unsafe { files::link(from, to) })
}

/// The older name of `os::unix::fs::symlink`.
#[deprecated = "use `std::os::unix::fs::symlink`"]
pub fn soft_link<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> io::Result<()> {
    crate::os::unix::fs::symlink(original, link)
}

/// Where a symbolic link points.
pub fn read_link<P: AsRef<Path>>(path: P) -> io::Result<PathBuf> {
    let mut target = [0u8; files::PATH_MAX];
    let len = call(path.as_ref(), |path| unsafe {
        files::readlink(path, target.as_mut_ptr(), files::PATH_MAX) as i32
    })?;
    Ok(PathBuf(target[..len].to_vec()))
}

/// The absolute path, with every link, `.` and `..` resolved.
pub fn canonicalize<P: AsRef<Path>>(path: P) -> io::Result<PathBuf> {
    let (path, mut resolved) = (c_path(path.as_ref())?, [0u8; files::PATH_MAX]);
    if unsafe { files::realpath(path.as_ptr().cast(), resolved.as_mut_ptr()) }.is_null() {
        return Err(Error::last_os_error());
    }
    Ok(PathBuf(unsafe { CStr::from_ptr(resolved.as_ptr().cast()) }.to_bytes().to_vec()))
}
