//! What the process was started with: its arguments, variables and directory.

use crate::ffi::{CStr, CString, OsStr, OsString};
use crate::marker::{Invariant, PhantomData};
use crate::path::{Path, PathBuf};
use crate::sync::RwLock;
use crate::sys::{files, process};
use crate::{fmt, fs, io, slice, vec};

/// Facts about the system that the program was built for.
pub mod consts {
    /// The kind of processor.
    pub const ARCH: &str = if cfg!(target_arch = "x86_64") { "x86_64" } else { "aarch64" };
    /// The operating system.
    pub const OS: &str = "linux";
    /// The family of the operating system.
    pub const FAMILY: &str = "unix";
    /// How the name of a program ends.
    pub const EXE_SUFFIX: &str = "";
    /// The same, without a dot.
    pub const EXE_EXTENSION: &str = "";
    /// How the name of a shared library starts.
    pub const DLL_PREFIX: &str = "lib";
    /// How it ends.
    pub const DLL_SUFFIX: &str = ".so";
    /// The same, without the dot.
    pub const DLL_EXTENSION: &str = "so";
}

/// Held to read or to change the variables, since a change may free the list of them.
static VARIABLES: RwLock<()> = RwLock::new(());

static mut ARGUMENTS: &[*const u8] = &[];

/// Must be called before any other thread starts.
#[lang = "keep_arguments"]
pub(crate) unsafe fn keep_arguments(count: i32, arguments: *const *const u8) {
    if count > 0 {
        unsafe { ARGUMENTS = slice::from_raw_parts(arguments, count as usize) }
    }
}

unsafe fn bytes_at<'a>(start: *const u8) -> &'a [u8] {
    unsafe { CStr::from_ptr(start.cast()).to_bytes() }
}

fn expect_text(text: OsString) -> String {
    text.into_string().unwrap_or_else(|text| panic!("{text:?} is not valid Unicode"))
}

/// Defines an iterator over a copy of the arguments or the variables.
macro_rules! listing {
    ($(#[$doc:meta])* $Name:ident, $Stored:ty => $Item:ty, $convert:expr $(, $Reversible:ident)?) => {
        $(#[$doc])*
        pub struct $Name(vec::IntoIter<$Stored>);

        impl Iterator for $Name {
            type Item = $Item;

            fn next(&mut self) -> Option<$Item> {
                self.0.next().map($convert)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        $(impl $Reversible for $Name {
            fn next_back(&mut self) -> Option<$Item> {
                self.0.next_back().map($convert)
            }
        }

        impl ExactSizeIterator for $Name {})?

        impl !Send for $Name {}
        impl !Sync for $Name {}

        impl fmt::Debug for $Name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Name)).field("inner", &self.0.as_slice()).finish()
            }
        }
    };
}

listing! {
    /// The arguments, as text.
    Args, OsString => String, expect_text, DoubleEndedIterator
}
listing! {
    /// The arguments, as the system has them.
    ArgsOs, OsString => OsString, |argument| argument, DoubleEndedIterator
}
listing! {
    /// The variables, as text.
    Vars, (OsString, OsString) => (String, String),
    |(name, value)| (expect_text(name), expect_text(value))
}
listing! {
    /// The variables, as the system has them.
    VarsOs, (OsString, OsString) => (OsString, OsString), |variable| variable
}

/// The name of the program, then its arguments. One that is not UTF-8 causes a panic.
pub fn args() -> Args {
    Args(args_os().0)
}

/// Like `args`, for any bytes.
pub fn args_os() -> ArgsOs {
    let arguments =
        unsafe { ARGUMENTS }.iter().map(|&start| OsString(unsafe { bytes_at(start) }.to_vec()));
    ArgsOs(Vec::from_iter(arguments).into_iter())
}

/// Each variable and its value. One that is not UTF-8 causes a panic.
pub fn vars() -> Vars {
    Vars(vars_os().0)
}

/// Like `vars`, for any bytes.
pub fn vars_os() -> VarsOs {
    let mut variables = Vec::new();
    for_each_variable(&mut |name, value| {
        variables.push((OsString(name.to_vec()), OsString(value.to_vec())))
    });
    VarsOs(variables.into_iter())
}

fn for_each_variable(visit: &mut dyn FnMut(&[u8], &[u8])) {
    let _reading = VARIABLES.read();
    let mut entry = unsafe { process::environ };
    while !entry.is_null() && !unsafe { *entry }.is_null() {
        // A name has at least one byte, and that may be `=`.
        let bytes = unsafe { bytes_at(*entry) };
        if let Some(equals) = (1..bytes.len()).find(|&index| bytes[index] == b'=') {
            visit(&bytes[..equals], &bytes[equals + 1..]);
        }
        entry = unsafe { entry.add(1) };
    }
}

/// The value of a variable.
pub fn var<K: AsRef<OsStr>>(name: K) -> Result<String, VarError> {
    var_os(name).ok_or(VarError::NotPresent)?.into_string().map_err(VarError::NotUnicode)
}

/// Like `var`, for any bytes.
pub fn var_os<K: AsRef<OsStr>>(name: K) -> Option<OsString> {
    let (wanted, mut found) = (name.as_ref(), None);
    for_each_variable(&mut |name, value| {
        if found.is_none() && *name == wanted.0 {
            found = Some(OsString(value.to_vec()));
        }
    });
    found
}

/// Why a variable could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VarError {
    NotPresent,
    NotUnicode(OsString),
}

impl fmt::Display for VarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            VarError::NotPresent => f.write_str("environment variable not found"),
            VarError::NotUnicode(value) => {
                write!(f, "environment variable was not valid unicode: {value:?}")
            }
        }
    }
}

impl crate::error::Error for VarError {}

/// Sets a variable. No other thread may be reading the environment, except through this module.
#[unsafe_since_2024]
pub unsafe fn set_var<K: AsRef<OsStr>, V: AsRef<OsStr>>(name: K, value: V) {
    let (name, value) = (name.as_ref(), value.as_ref());
    let result = CString::new(&value.0).map_err(io::Error::from).and_then(|text| {
        let _writing = VARIABLES.write();
        fs::call(name.as_ref(), |name| unsafe { process::setenv(name, text.as_ptr().cast(), 1) })
    });
    if let Err(error) = result {
        panic!("failed to set environment variable `{name:?}` to `{value:?}`: {error}");
    }
}

/// Removes a variable. No other thread may be using the environment.
#[unsafe_since_2024]
pub unsafe fn remove_var<K: AsRef<OsStr>>(name: K) {
    let name = name.as_ref();
    let result = fs::call(name.as_ref(), |name| {
        let _writing = VARIABLES.write();
        unsafe { process::unsetenv(name) }
    });
    if let Err(error) = result {
        panic!("failed to remove environment variable `{name:?}`: {error}");
    }
}

/// The directory that relative paths start from.
pub fn current_dir() -> io::Result<PathBuf> {
    fs::canonicalize(".")
}

/// Changes the directory that relative paths start from.
pub fn set_current_dir<P: AsRef<Path>>(path: P) -> io::Result<()> {
    fs::call(path.as_ref(), |path| unsafe { files::chdir(path) }).map(drop)
}

/// The path of the running program.
pub fn current_exe() -> io::Result<PathBuf> {
    fs::read_link("/proc/self/exe")
}

/// The directory for temporary files.
pub fn temp_dir() -> PathBuf {
    var_os("TMPDIR").map_or_else(|| PathBuf::from("/tmp"), PathBuf::from)
}

/// The user's own directory.
pub fn home_dir() -> Option<PathBuf> {
    var_os("HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Made by `split_paths`.
#[derive(Debug)]
pub struct SplitPaths<'a>(slice::Split<'a, u8, fn(&u8) -> bool>, Invariant<&'a OsStr>);

/// The paths in a list such as `PATH`.
pub fn split_paths<T: ?Sized + AsRef<OsStr>>(list: &T) -> SplitPaths<'_> {
    SplitPaths(list.as_ref().0.split(|&byte| byte == b':'), PhantomData)
}

impl Iterator for SplitPaths<'_> {
    type Item = PathBuf;

    fn next(&mut self) -> Option<PathBuf> {
        Some(PathBuf(self.0.next()?.to_vec()))
    }
}

/// A path held the separator of the list.
#[derive(Debug)]
pub struct JoinPathsError(());
crate::error::plain_error!(JoinPathsError, "path segment contains separator `:`");

/// Undoes `split_paths`.
pub fn join_paths<I: IntoIterator<Item = T>, T: AsRef<OsStr>>(
    paths: I,
) -> Result<OsString, JoinPathsError> {
    let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().0.to_vec()));
    if paths.iter().any(|path| path.contains(&b':')) {
        return Err(JoinPathsError(()));
    }
    Ok(OsString(paths.join(&b':')))
}
