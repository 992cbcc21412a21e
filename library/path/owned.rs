//! A path that can be changed.

use super::{MAIN_SEPARATOR, Path};
use crate::ffi::{OsStr, OsString};

/// An owned path.
#[derive(Clone, Default)]
#[repr(transparent)]
pub struct PathBuf(pub(crate) Vec<u8>);

crate::ffi::os_str::growable!(PathBuf, Path);

impl PathBuf {
    /// An empty path.
    pub const fn new() -> PathBuf {
        PathBuf(Vec::new())
    }

    /// The borrowed form.
    pub fn as_path(&self) -> &Path {
        self
    }

    /// Adds `more` to the end. If it is absolute, it takes the place of the whole.
    pub fn push<P: AsRef<Path>>(&mut self, more: P) {
        let more = more.as_ref();
        if more.is_absolute() {
            self.clear();
        } else if self.0.last().is_some_and(|&last| last != MAIN_SEPARATOR as u8) {
            self.0.push(MAIN_SEPARATOR as u8);
        }
        self.0.extend_from_slice(&more.0);
    }

    /// Becomes its parent, and says whether it had one.
    pub fn pop(&mut self) -> bool {
        let Some(parent) = self.parent() else { return false };
        let len = parent.0.len();
        self.0.truncate(len);
        true
    }

    /// Replaces the last name, or adds one.
    pub fn set_file_name<S: AsRef<OsStr>>(&mut self, name: S) {
        if self.file_name().is_some() {
            self.pop();
        }
        self.push(name.as_ref());
    }

    /// Replaces the extension, and says whether there was a name to change.
    pub fn set_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        self.put_extension(Path::file_stem, extension.as_ref())
    }

    /// Adds another extension, and says whether there was a name to change.
    pub fn add_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        self.put_extension(Path::file_name, extension.as_ref())
    }

    fn put_extension(&mut self, kept: fn(&Path) -> Option<&OsStr>, extension: &OsStr) -> bool {
        assert!(
            !extension.0.contains(&b'/'),
            "extension cannot contain path separators: {extension:?}"
        );
        let Some(kept) = kept(self) else { return false };
        let end = kept.0.as_ptr().addr() + kept.len() - self.0.as_ptr().addr();
        self.0.truncate(end);
        if !extension.is_empty() {
            self.0.push(b'.');
            self.0.extend_from_slice(&extension.0);
        }
        true
    }

    /// The string, for writing.
    pub fn as_mut_os_string(&mut self) -> &mut OsString {
        unsafe { &mut *(self as *mut PathBuf as *mut OsString) }
    }

    /// The same path, with no spare room.
    pub fn into_boxed_path(self) -> Box<Path> {
        Box::from(self)
    }

    /// Unwraps the string.
    pub fn into_os_string(self) -> OsString {
        OsString(self.0)
    }
}

impl<T: ?Sized + AsRef<OsStr>> From<&T> for PathBuf {
    fn from(text: &T) -> PathBuf {
        Path::new(text).to_owned()
    }
}

impl From<String> for PathBuf {
    fn from(text: String) -> PathBuf {
        PathBuf(text.into_bytes())
    }
}

impl From<OsString> for PathBuf {
    fn from(text: OsString) -> PathBuf {
        PathBuf(text.0)
    }
}

impl From<PathBuf> for OsString {
    fn from(path: PathBuf) -> OsString {
        path.into_os_string()
    }
}

impl<P: AsRef<Path>> Extend<P> for PathBuf {
    fn extend<I: IntoIterator<Item = P>>(&mut self, parts: I) {
        parts.into_iter().for_each(|part| self.push(part))
    }
}

impl<P: AsRef<Path>> FromIterator<P> for PathBuf {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> PathBuf {
        let mut path = PathBuf::new();
        path.extend(parts);
        path
    }
}
