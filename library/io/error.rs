//! Why input or output failed.

use crate::ffi::CStr;
use crate::{error, fmt, result, sys};

/// What an operation that may fail gives.
pub type Result<T> = result::Result<T, Error>;

type Cause = Box<dyn error::Error + Send + Sync>;

macro_rules! kinds {
    ($($(#[$attribute:meta])* $Kind:ident $description:literal $($code:literal)*,)*) => {
        /// The sorts of failure that a program may want to tell apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$attribute])* $Kind,)*
        }

        impl ErrorKind {
            fn of_code(code: i32) -> ErrorKind {
                match code {
                    $($($code => ErrorKind::$Kind,)*)*
                    _ => ErrorKind::Uncategorized,
                }
            }
        }

        impl fmt::Display for ErrorKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(ErrorKind::$Kind => $description,)* })
            }
        }
    };
}

// Each kind, its description, and Linux's numbers for it.
kinds! {
    NotFound "entity not found" 2,
    PermissionDenied "permission denied" 1 13,
    ConnectionRefused "connection refused" 111,
    ConnectionReset "connection reset" 104,
    HostUnreachable "host unreachable" 113,
    NetworkUnreachable "network unreachable" 101,
    ConnectionAborted "connection aborted" 103,
    NotConnected "not connected" 107,
    AddrInUse "address in use" 98,
    AddrNotAvailable "address not available" 99,
    NetworkDown "network down" 100,
    BrokenPipe "broken pipe" 32,
    AlreadyExists "entity already exists" 17,
    WouldBlock "operation would block" 11,
    NotADirectory "not a directory" 20,
    IsADirectory "is a directory" 21,
    DirectoryNotEmpty "directory not empty" 39,
    ReadOnlyFilesystem "read-only filesystem or storage medium" 30,
    #[unstable]
    FilesystemLoop "filesystem loop or indirection limit (e.g. symlink loop)" 40,
    StaleNetworkFileHandle "stale network file handle" 116,
    InvalidInput "invalid input parameter" 22,
    InvalidData "invalid data",
    TimedOut "timed out" 110,
    WriteZero "write zero",
    StorageFull "no storage space" 28,
    NotSeekable "seek on unseekable file" 29,
    QuotaExceeded "quota exceeded" 122,
    FileTooLarge "file too large" 27,
    ResourceBusy "resource busy" 16,
    ExecutableFileBusy "executable file busy" 26,
    Deadlock "deadlock" 35,
    CrossesDevices "cross-device link or rename" 18,
    TooManyLinks "too many links" 31,
    InvalidFilename "invalid filename" 36,
    ArgumentListTooLong "argument list too long" 7,
    Interrupted "operation interrupted" 4,
    Unsupported "unsupported" 38 95,
    UnexpectedEof "unexpected end of file",
    OutOfMemory "out of memory" 12,
    #[unstable]
    InProgress "in progress" 115,
    Other "other error",
    #[unstable]
    Uncategorized "uncategorized error",
}

/// A failure of input or output. It is boxed, so that a `Result` fits in registers.
pub struct Error(Box<Source>);

enum Source {
    System(i32),
    Kind(ErrorKind),
    Library(ErrorKind, &'static str),
    Custom(ErrorKind, Cause),
}

impl Error {
    #[cold]
    fn of(source: Source) -> Error {
        Error(Box::new(source))
    }

    /// An error of some kind, that wraps another error or a message.
    pub fn new<E: Into<Box<dyn error::Error + Send + Sync>>>(kind: ErrorKind, cause: E) -> Error {
        Error::of(Source::Custom(kind, cause.into()))
    }

    /// Like `new`, with the kind `Other`.
    pub fn other<E: Into<Box<dyn error::Error + Send + Sync>>>(cause: E) -> Error {
        Error::new(ErrorKind::Other, cause)
    }

    pub(crate) fn library(kind: ErrorKind, message: &'static str) -> Error {
        Error::of(Source::Library(kind, message))
    }

    /// The error of the last system call that failed on this thread.
    pub fn last_os_error() -> Error {
        Error::from_raw_os_error(sys::last_error())
    }

    /// The error that the system means by `code`.
    pub fn from_raw_os_error(code: i32) -> Error {
        Error::of(Source::System(code))
    }

    /// The system's number, if the error came from it.
    pub fn raw_os_error(&self) -> Option<i32> {
        if let Source::System(code) = *self.0 { Some(code) } else { None }
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        match *self.0 {
            Source::System(code) => ErrorKind::of_code(code),
            Source::Kind(kind) | Source::Library(kind, _) | Source::Custom(kind, _) => kind,
        }
    }

    /// The wrapped error.
    pub fn get_ref(&self) -> Option<&(dyn error::Error + Send + Sync + 'static)> {
        if let Source::Custom(_, cause) = &*self.0 { Some(&**cause) } else { None }
    }

    /// The wrapped error, for writing.
    pub fn get_mut(&mut self) -> Option<&mut (dyn error::Error + Send + Sync + 'static)> {
        if let Source::Custom(_, cause) = &mut *self.0 { Some(&mut **cause) } else { None }
    }

    /// Unwraps the wrapped error.
    pub fn into_inner(self) -> Option<Box<dyn error::Error + Send + Sync>> {
        if let Source::Custom(_, cause) = *self.0 { Some(cause) } else { None }
    }

    /// Unwraps the wrapped error, if it is an `E`.
    pub fn downcast<E: error::Error + Send + Sync + 'static>(self) -> result::Result<E, Error> {
        let Source::Custom(kind, cause) = *self.0 else { return Err(self) };
        cause
            .downcast::<E>()
            .map(|found| *found)
            .map_err(|cause| Error::of(Source::Custom(kind, cause)))
    }
}

fn describe(code: i32) -> String {
    unsafe { CStr::from_ptr(sys::strerror(code).cast()) }.to_string_lossy().into_owned()
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        Error::of(Source::Kind(kind))
    }
}

impl From<crate::ffi::NulError> for Error {
    fn from(_: crate::ffi::NulError) -> Error {
        Error::library(ErrorKind::InvalidInput, "data provided contains a nul byte")
    }
}

impl From<crate::collections::TryReserveError> for Error {
    fn from(_: crate::collections::TryReserveError) -> Error {
        Error::from(ErrorKind::OutOfMemory)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Source::System(code) => f
                .debug_struct("Os")
                .field("code", code)
                .field("kind", &self.kind())
                .field("message", &describe(*code))
                .finish(),
            Source::Kind(kind) => f.debug_tuple("Kind").field(kind).finish(),
            Source::Library(kind, message) => {
                f.debug_struct("Error").field("kind", kind).field("message", message).finish()
            }
            Source::Custom(kind, cause) => {
                f.debug_struct("Custom").field("kind", kind).field("error", cause).finish()
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Source::System(code) => write!(f, "{} (os error {code})", describe(*code)),
            Source::Kind(kind) => fmt::Display::fmt(kind, f),
            Source::Library(_, message) => f.pad(message),
            Source::Custom(_, cause) => fmt::Display::fmt(cause, f),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.get_ref()?.source()
    }
}

/// Turns an interruption into `None`, which means "try again".
#[inline]
pub(super) fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        Err(error) => Err(error),
    }
}
