//! The names of files. Paths are compared part by part, so `a//b/` equals `a/b`.

mod components;
mod owned;

pub use self::components::{Ancestors, Component, Components, Iter, Prefix, PrefixComponent};
pub use self::owned::PathBuf;
use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::error::plain_error;
use crate::ffi::{self, OsStr, OsString};
use crate::hash::{Hash, Hasher};
use crate::{fmt, fs, io};

/// What goes between the parts of a path.
pub const MAIN_SEPARATOR: char = '/';

/// `MAIN_SEPARATOR` as text.
pub const MAIN_SEPARATOR_STR: &str = "/";

/// Whether `character` goes between the parts of a path.
pub fn is_separator(character: char) -> bool {
    character == MAIN_SEPARATOR
}

/// `path` from the root, worked out without looking at any file. A `..` is kept.
pub fn absolute<P: AsRef<Path>>(path: P) -> io::Result<PathBuf> {
    let path = path.as_ref();
    if path.0.is_empty() {
        let message = "cannot make an empty path absolute";
        return Err(io::Error::library(io::ErrorKind::InvalidInput, message));
    }
    let mut whole = match &path.0 {
        // POSIX leaves the meaning of exactly two slashes to the system.
        [b'/', b'/', rest @ ..] if !rest.starts_with(b"/") => PathBuf::from("//"),
        [b'/', ..] => PathBuf::from("/"),
        _ => crate::env::current_dir()?,
    };
    let is_kept = |part: &Component| !matches!(part, Component::RootDir | Component::CurDir);
    whole.extend(path.components().filter(is_kept));
    if path.0.ends_with(b"/") {
        whole.push("");
    }
    Ok(whole)
}

/// A borrowed path.
#[repr(transparent)]
pub struct Path(pub(crate) [u8]);

ffi::owned_and_borrowed!(PathBuf, Path);
ffi::order_forms!(PathBuf, Path);
ffi::lend_as!(Path: Path, PathBuf, OsStr, OsString => |path| &path.0);
ffi::lend_as!(Path: str, String => |text| text.as_bytes());
ffi::lend_as!(OsStr: Path, PathBuf => |path| &path.0);
ffi::lend_as!(Path: Cow<'_, OsStr> => |text| &text.0);
ffi::ordered_as!(Path: Path, OsStr; Path, &OsStr; Path, OsString; &Path, OsStr; &Path, OsString);
ffi::ordered_as!(Path: PathBuf, OsStr; PathBuf, &OsStr; PathBuf, OsString);
ffi::ordered_as!(Path: Cow<'_, OsStr>, Path; Cow<'_, OsStr>, &Path; Cow<'_, OsStr>, PathBuf);
ffi::ordered_as!(Path: Cow<'_, Path>, OsStr; Cow<'_, Path>, &OsStr; Cow<'_, Path>, OsString);
ffi::equal_as!(Path: Path, str; Path, String; PathBuf, str; PathBuf, String);

/// A path did not start with the prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripPrefixError(());
plain_error!(StripPrefixError, "prefix not found");

impl Path {
    /// Views text as a path.
    pub fn new<S: ?Sized + AsRef<OsStr>>(text: &S) -> &Path {
        Path::from_raw_bytes(&OsStr::new(text).0)
    }

    /// The path as a string of the system.
    pub fn as_os_str(&self) -> &OsStr {
        OsStr::from_raw_bytes(&self.0)
    }

    /// As `as_os_str`, but mutable.
    pub fn as_mut_os_str(&mut self) -> &mut OsStr {
        unsafe { &mut *(self as *mut Path as *mut OsStr) }
    }

    /// The same allocation, as the owned form.
    pub fn into_path_buf(self: Box<Path>) -> PathBuf {
        PathBuf::from(self)
    }

    /// The text, if it is UTF-8.
    pub fn to_str(&self) -> Option<&str> {
        self.as_os_str().to_str()
    }

    /// The text, with a mark in place of whatever is not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        self.as_os_str().to_string_lossy()
    }

    /// Something that prints like `to_string_lossy`.
    pub fn display(&self) -> Display<'_> {
        Display(self.as_os_str().display())
    }

    /// An owned copy.
    pub fn to_path_buf(&self) -> PathBuf {
        self.to_owned()
    }

    /// Whether it starts at the root.
    pub fn has_root(&self) -> bool {
        self.0.first() == Some(&b'/')
    }

    /// Whether it means the same in every directory.
    pub fn is_absolute(&self) -> bool {
        self.has_root()
    }

    /// Whether it starts from the current directory.
    pub fn is_relative(&self) -> bool {
        !self.has_root()
    }

    /// Each part.
    pub fn components(&self) -> Components<'_> {
        Components::new(&self.0)
    }

    /// Each part, as it is written.
    pub fn iter(&self) -> Iter<'_> {
        Iter(self.components())
    }

    /// The path without its last part.
    pub fn parent(&self) -> Option<&Path> {
        let mut parts = self.components();
        (parts.next_back()? != Component::RootDir).then(|| parts.as_path())
    }

    /// The path, its parent, and so on.
    pub fn ancestors(&self) -> Ancestors<'_> {
        Ancestors(Some(self))
    }

    /// The last part, if it is a name.
    pub fn file_name(&self) -> Option<&OsStr> {
        match self.components().next_back()? {
            Component::Normal(name) => Some(name),
            _ => None,
        }
    }

    /// The name before and after its last dot. A leading dot does not count.
    fn split_name(&self) -> Option<(&OsStr, Option<&OsStr>)> {
        let name = self.file_name()?;
        Some(match name.0.iter().rposition(|&byte| byte == b'.') {
            Some(dot @ 1..) => (
                OsStr::from_raw_bytes(&name.0[..dot]),
                Some(OsStr::from_raw_bytes(&name.0[dot + 1..])),
            ),
            _ => (name, None),
        })
    }

    /// The name without its extension.
    pub fn file_stem(&self) -> Option<&OsStr> {
        Some(self.split_name()?.0)
    }

    /// The name without any of its extensions.
    pub fn file_prefix(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.0;
        let len = (1..name.len()).find(|&index| name[index] == b'.').unwrap_or(name.len());
        Some(OsStr::from_raw_bytes(&name[..len]))
    }

    /// What follows the last dot of the name.
    pub fn extension(&self) -> Option<&OsStr> {
        self.split_name()?.1
    }

    /// The parts that follow `base`.
    pub fn strip_prefix<P: AsRef<Path>>(&self, base: P) -> Result<&Path, StripPrefixError> {
        let mut parts = self.components();
        let matches = base.as_ref().components().all(|part| parts.next() == Some(part));
        if matches { Ok(parts.as_path()) } else { Err(StripPrefixError(())) }
    }

    /// Whether its first parts are those of `base`.
    pub fn starts_with<P: AsRef<Path>>(&self, base: P) -> bool {
        self.strip_prefix(base).is_ok()
    }

    /// Whether its last parts are those of `end`.
    pub fn ends_with<P: AsRef<Path>>(&self, end: P) -> bool {
        let mut parts = self.components();
        end.as_ref().components().rev().all(|part| parts.next_back() == Some(part))
    }

    fn changed<R>(&self, change: impl FnOnce(&mut PathBuf) -> R) -> PathBuf {
        let mut path = self.to_owned();
        change(&mut path);
        path
    }

    /// A copy with `more` pushed on.
    pub fn join<P: AsRef<Path>>(&self, more: P) -> PathBuf {
        self.changed(|path| path.push(more))
    }

    /// A copy with another last name.
    pub fn with_file_name<S: AsRef<OsStr>>(&self, name: S) -> PathBuf {
        self.changed(|path| path.set_file_name(name))
    }

    /// A copy with another extension.
    pub fn with_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf {
        self.changed(|path| path.set_extension(extension))
    }

    /// A copy with one more extension.
    pub fn with_added_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf {
        self.changed(|path| path.add_extension(extension))
    }

    /// See `fs::metadata`.
    pub fn metadata(&self) -> io::Result<fs::Metadata> {
        fs::metadata(self)
    }

    /// See `fs::symlink_metadata`.
    pub fn symlink_metadata(&self) -> io::Result<fs::Metadata> {
        fs::symlink_metadata(self)
    }

    /// See `fs::canonicalize`.
    pub fn canonicalize(&self) -> io::Result<PathBuf> {
        fs::canonicalize(self)
    }

    /// See `fs::read_link`.
    pub fn read_link(&self) -> io::Result<PathBuf> {
        fs::read_link(self)
    }

    /// See `fs::read_dir`.
    pub fn read_dir(&self) -> io::Result<fs::ReadDir> {
        fs::read_dir(self)
    }

    /// See `fs::exists`.
    pub fn try_exists(&self) -> io::Result<bool> {
        fs::exists(self)
    }

    /// Whether something can be seen there.
    pub fn exists(&self) -> bool {
        self.metadata().is_ok()
    }

    /// Whether it leads to an ordinary file.
    pub fn is_file(&self) -> bool {
        self.metadata().is_ok_and(|facts| facts.is_file())
    }

    /// Whether it leads to a directory.
    pub fn is_dir(&self) -> bool {
        self.metadata().is_ok_and(|facts| facts.is_dir())
    }

    /// Whether it names a symbolic link.
    pub fn is_symlink(&self) -> bool {
        self.symlink_metadata().is_ok_and(|facts| facts.is_symlink())
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.components().eq(other.components())
    }
}

impl Eq for Path {}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Path) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Path) -> Ordering {
        self.components().cmp(other.components())
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.components().for_each(|part| part.hash(state));
        state.write_u8(0xFF);
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_os_str(), f)
    }
}

/// A path, ready to print.
pub struct Display<'a>(ffi::os_str::Display<'a>);

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
