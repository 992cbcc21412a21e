//! Locks on whole files. They are advisory: only a process that asks for one is kept out.
//!
//! A lock belongs to the open file, and ends when the last handle to that is dropped.

use super::File;
use crate::os::fd::AsRawFd;
use crate::sys::files::{self, LOCK_ALONE, LOCK_AT_ONCE, LOCK_SHARED, UNLOCK};
use crate::{error, fmt, io, sys};

impl File {
    /// Waits until nobody else holds a lock, and takes it.
    pub fn lock(&self) -> io::Result<()> {
        self.change_lock(LOCK_ALONE)
    }

    /// Waits for a lock that other readers may hold too.
    pub fn lock_shared(&self) -> io::Result<()> {
        self.change_lock(LOCK_SHARED)
    }

    /// As `lock`, without waiting.
    pub fn try_lock(&self) -> Result<(), TryLockError> {
        self.change_lock(LOCK_ALONE | LOCK_AT_ONCE).map_err(TryLockError::of)
    }

    /// As `lock_shared`, without waiting.
    pub fn try_lock_shared(&self) -> Result<(), TryLockError> {
        self.change_lock(LOCK_SHARED | LOCK_AT_ONCE).map_err(TryLockError::of)
    }

    /// Gives up either kind of lock.
    pub fn unlock(&self) -> io::Result<()> {
        self.change_lock(UNLOCK)
    }

    fn change_lock(&self, operation: i32) -> io::Result<()> {
        // A signal may interrupt the wait, and the caller hears of it.
        let result = unsafe { files::flock(self.as_raw_fd(), operation) };
        sys::outcome(result as isize).map(drop).map_err(io::Error::from_raw_os_error)
    }
}

/// Why a lock could not be taken at once.
pub enum TryLockError {
    Error(io::Error),
    WouldBlock,
}

impl TryLockError {
    fn of(error: io::Error) -> TryLockError {
        if error.kind() == io::ErrorKind::WouldBlock {
            Self::WouldBlock
        } else {
            Self::Error(error)
        }
    }
}

impl From<TryLockError> for io::Error {
    fn from(error: TryLockError) -> io::Error {
        match error {
            TryLockError::Error(error) => error,
            TryLockError::WouldBlock => io::ErrorKind::WouldBlock.into(),
        }
    }
}

impl fmt::Debug for TryLockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Error(error) => fmt::Debug::fmt(error, f),
            TryLockError::WouldBlock => fmt::Debug::fmt("WouldBlock", f),
        }
    }
}

impl fmt::Display for TryLockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            TryLockError::Error(_) => "lock acquisition failed due to I/O error",
            TryLockError::WouldBlock => "lock acquisition failed because the operation would block",
        })
    }
}

impl error::Error for TryLockError {}
