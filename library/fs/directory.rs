//! Making, listing and removing directories.

use super::{FileType, Metadata, c_path, call, remove_file, symlink_metadata};
use crate::ffi::{CStr, OsStr, OsString};
use crate::io::{self, Error, ErrorKind};
use crate::path::{Path, PathBuf};
use crate::sys::{self, files};

/// Makes a directory whose parent exists.
pub fn create_dir<P: AsRef<Path>>(path: P) -> io::Result<()> {
    call(path.as_ref(), |path| unsafe { files::mkdir(path, 0o777) }).map(drop)
}

/// Makes a directory and any parents that are missing.
pub fn create_dir_all<P: AsRef<Path>>(path: P) -> io::Result<()> {
    let missing = path.as_ref().ancestors().take_while(|path| !path.0.is_empty() && !path.is_dir());
    for directory in Vec::from_iter(missing).into_iter().rev() {
        match create_dir(directory) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && directory.is_dir() => {}
            result => result?,
        }
    }
    Ok(())
}

/// Deletes an empty directory.
pub fn remove_dir<P: AsRef<Path>>(path: P) -> io::Result<()> {
    call(path.as_ref(), |path| unsafe { files::rmdir(path) }).map(drop)
}

/// Deletes a directory and all that is in it. Symbolic links are not followed.
pub fn remove_dir_all<P: AsRef<Path>>(path: P) -> io::Result<()> {
    remove_tree(path.as_ref())
}

fn remove_tree(path: &Path) -> io::Result<()> {
    if symlink_metadata(path)?.is_symlink() {
        return remove_file(path);
    }
    for entry in read_dir(path)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() { remove_tree(&entry.0)? } else { remove_file(&entry.0)? }
    }
    remove_dir(path)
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
                return Some(Ok(DirEntry(self.path.join(OsStr::from_raw_bytes(name)))));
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
#[derive(Debug)]
pub struct DirEntry(PathBuf);

impl DirEntry {
    /// The directory's path, joined with the name.
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    /// The name alone.
    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().to_os_string()
    }

    /// What the system knows about it, without following a link.
    pub fn metadata(&self) -> io::Result<Metadata> {
        symlink_metadata(&self.0)
    }

    /// Its type, without following a link.
    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(self.metadata()?.file_type())
    }
}
