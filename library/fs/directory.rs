//! Making, listing and removing directories.

use super::{FileType, Metadata, c_path, call, remove_file, symlink_metadata};
use crate::ffi::{CStr, OsStr, OsString};
use crate::io::{self, Error, ErrorKind};
use crate::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use crate::path::{Path, PathBuf};
use crate::sys::{self, files};

/// Makes a directory whose parent exists.
pub fn create_dir<P: AsRef<Path>>(path: P) -> io::Result<()> {
    DirBuilder::new().create(path)
}

/// Makes a directory and any parents that are missing.
pub fn create_dir_all<P: AsRef<Path>>(path: P) -> io::Result<()> {
    DirBuilder::new().recursive(true).create(path)
}

/// How to make a directory.
#[derive(Debug)]
pub struct DirBuilder {
    recursive: bool,
    pub(crate) mode: u32,
}

impl DirBuilder {
    /// As `create_dir` does it.
    pub fn new() -> DirBuilder {
        DirBuilder { recursive: false, mode: 0o777 }
    }

    /// Makes missing parents too, and lets the directory exist already.
    pub fn recursive(&mut self, is_on: bool) -> &mut DirBuilder {
        self.recursive = is_on;
        self
    }

    /// Makes the directory at `path`.
    pub fn create<P: AsRef<Path>>(&self, path: P) -> io::Result<()> {
        if self.recursive { self.create_all(path.as_ref()) } else { self.create_one(path.as_ref()) }
    }

    fn create_one(&self, path: &Path) -> io::Result<()> {
        call(path, |path| unsafe { files::mkdir(path, self.mode) }).map(drop)
    }

    fn create_all(&self, path: &Path) -> io::Result<()> {
        if path.0.is_empty() {
            return Ok(());
        }
        let mut result = self.create_one(path);
        if let (Err(error), Some(parent)) = (&result, path.parent())
            && error.kind() == ErrorKind::NotFound
        {
            self.create_all(parent)?;
            result = self.create_one(path);
        }
        if result.is_err() && path.is_dir() { Ok(()) } else { result }
    }
}

/// Deletes an empty directory.
pub fn remove_dir<P: AsRef<Path>>(path: P) -> io::Result<()> {
    call(path.as_ref(), |path| unsafe { files::rmdir(path) }).map(drop)
}

/// Deletes a directory and all that is in it. Symbolic links are not followed.
pub fn remove_dir_all<P: AsRef<Path>>(path: P) -> io::Result<()> {
    let path = path.as_ref();
    if symlink_metadata(path)?.is_symlink() {
        return remove_file(path);
    }
    remove_tree(files::CURRENT_DIRECTORY, path)
}

/// Each name is looked up in a directory that is held open. So another process cannot steer the
/// removal elsewhere, by putting a link in place of a directory.
fn remove_tree(parent: RawFd, name: &Path) -> io::Result<()> {
    let flags = files::REAL_DIRECTORY | files::CLOSE_ON_EXEC;
    let directory = call(name, |name| unsafe { files::openat(parent, name, flags, 0) })?;
    let directory = unsafe { OwnedFd::from_raw_fd(directory as RawFd) };

    for entry in ReadDir::of_open(directory.try_clone()?)? {
        match remove_entry(directory.as_raw_fd(), &entry?.path) {
            // Someone else was quicker.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            result => result?,
        }
    }
    call(name, |name| unsafe { files::unlinkat(parent, name, files::REMOVE_DIRECTORY) }).map(drop)
}

fn remove_entry(parent: RawFd, name: &Path) -> io::Result<()> {
    match call(name, |name| unsafe { files::unlinkat(parent, name, 0) }) {
        Err(error) if error.kind() == ErrorKind::IsADirectory => remove_tree(parent, name),
        result => result.map(drop),
    }
}

/// What is in a directory, in no particular order.
pub fn read_dir<P: AsRef<Path>>(path: P) -> io::Result<ReadDir> {
    let name = c_path(path.as_ref())?;
    let stream = unsafe { files::opendir(name.as_ptr().cast()) };
    if stream.is_null() {
        return Err(Error::last_os_error());
    }
    Ok(ReadDir { path: path.as_ref().to_path_buf(), stream })
}

/// The entries of a directory, without `.` and `..`.
#[derive(Debug)]
pub struct ReadDir {
    path: PathBuf,
    stream: *mut u8,
}

unsafe impl Send for ReadDir {}
unsafe impl Sync for ReadDir {}

impl ReadDir {
    /// Lists an open directory. The path of each entry is its name alone.
    fn of_open(directory: OwnedFd) -> io::Result<ReadDir> {
        let stream = unsafe { files::fdopendir(directory.as_raw_fd()) };
        if stream.is_null() {
            return Err(Error::last_os_error());
        }
        // The stream will close it.
        crate::mem::forget(directory);
        Ok(ReadDir { path: PathBuf::new(), stream })
    }
}

impl Iterator for ReadDir {
    type Item = io::Result<DirEntry>;

    fn next(&mut self) -> Option<io::Result<DirEntry>> {
        loop {
            // Only the error number tells a failure from the end.
            sys::clear_error();
            let entry = unsafe { files::readdir(self.stream) };
            if entry.is_null() {
                return (sys::last_error() != 0).then(|| Err(Error::last_os_error()));
            }
            let name =
                unsafe { CStr::from_ptr(entry.add(files::ENTRY_NAME_OFFSET).cast()) }.to_bytes();
            if !matches!(name, [b'.'] | [b'.', b'.']) {
                let inode = unsafe { entry.cast::<u64>().read_unaligned() };
                return Some(Ok(DirEntry {
                    path: self.path.join(OsStr::from_raw_bytes(name)),
                    inode,
                }));
            }
        }
    }
}

impl Drop for ReadDir {
    fn drop(&mut self) {
        unsafe { files::closedir(self.stream) };
    }
}

/// One thing in a directory.
pub struct DirEntry {
    path: PathBuf,
    pub(crate) inode: u64,
}

impl crate::fmt::Debug for DirEntry {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.debug_tuple("DirEntry").field(&self.path).finish()
    }
}

impl DirEntry {
    /// The directory's path, joined with the name.
    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    /// The name alone.
    pub fn file_name(&self) -> OsString {
        self.path.file_name().unwrap_or_default().to_os_string()
    }

    /// What the system knows about it, without following a link.
    pub fn metadata(&self) -> io::Result<Metadata> {
        symlink_metadata(&self.path)
    }

    /// Its type, without following a link.
    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(self.metadata()?.file_type())
    }
}
