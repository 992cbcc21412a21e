//! A panic while a lock is held may leave its data half changed, so later holders are warned.

use super::atomic::AtomicBool;
use super::atomic::Ordering::SeqCst;
use crate::error::Error;
use crate::{fmt, thread};

/// The lock was taken, but an earlier holder panicked.
pub struct PoisonError<T>(T);

/// Why a lock could not be taken cleanly without waiting.
pub enum TryLockError<T> {
    Poisoned(PoisonError<T>),
    WouldBlock,
}

/// What taking a lock gives.
pub type LockResult<T> = Result<T, PoisonError<T>>;

/// What trying a lock gives.
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

impl<T> PoisonError<T> {
    /// Wraps a guard.
    pub fn new(guard: T) -> Self {
        PoisonError(guard)
    }

    /// The guard, for a caller who will take the risk.
    pub fn into_inner(self) -> T {
        self.0
    }

    /// A reference to the guard.
    pub fn get_ref(&self) -> &T {
        &self.0
    }

    /// A unique reference to the guard.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> fmt::Debug for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PoisonError").finish_non_exhaustive()
    }
}

impl<T> fmt::Display for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("poisoned lock: another task failed inside")
    }
}

impl<T> fmt::Debug for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(
            if let TryLockError::WouldBlock = self { "WouldBlock" } else { "Poisoned(..)" },
            f,
        )
    }
}

impl<T> fmt::Display for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Poisoned(error) => fmt::Display::fmt(error, f),
            TryLockError::WouldBlock => f.pad("try_lock failed because the operation would block"),
        }
    }
}

impl<T> Error for PoisonError<T> {}
impl<T> Error for TryLockError<T> {}

impl<T> From<PoisonError<T>> for TryLockError<T> {
    fn from(error: PoisonError<T>) -> Self {
        TryLockError::Poisoned(error)
    }
}

pub(super) struct Poison(pub(super) AtomicBool);

impl Poison {
    pub(super) const fn new() -> Poison {
        Poison(AtomicBool::new(false))
    }

    pub(super) fn check<T>(&self, value: T) -> LockResult<T> {
        if self.0.load(SeqCst) { Err(PoisonError(value)) } else { Ok(value) }
    }

    /// Called as a lock is released. Only a panic that began while it was held counts.
    pub(super) fn leave(&self, was_panicking: bool) {
        if !was_panicking && thread::panicking() {
            self.0.store(true, SeqCst);
        }
    }
}

/// What `Mutex` and `RwLock` do alike with their `poison` and `data`.
macro_rules! lock_basics {
    ($Lock:ident, $try_read:ident) => {
        impl<T: ?Sized> $Lock<T> {
            /// Whether a holder has panicked.
            pub fn is_poisoned(&self) -> bool {
                self.poison.check(()).is_err()
            }

            /// Declares the data sound again.
            pub fn clear_poison(&self) {
                self.poison.0.store(false, super::atomic::Ordering::SeqCst)
            }

            /// The data of a lock that no other thread can see.
            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                self.poison.check(self.data.get_mut())
            }
        }

        impl<T> $Lock<T> {
            /// Unwraps the data.
            pub fn into_inner(self) -> LockResult<T> {
                self.poison.check(self.data.into_inner())
            }
        }

        impl<T: Default> Default for $Lock<T> {
            fn default() -> Self {
                Self::new(T::default())
            }
        }

        impl<T> From<T> for $Lock<T> {
            fn from(data: T) -> Self {
                Self::new(data)
            }
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $Lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($Lock));
                match self.$try_read() {
                    Ok(guard) => fields.field("data", &guard),
                    Err(TryLockError::Poisoned(error)) => fields.field("data", error.get_ref()),
                    Err(TryLockError::WouldBlock) => fields.field("data", &"<locked>"),
                };
                fields.field("poisoned", &self.is_poisoned()).finish_non_exhaustive()
            }
        }

        impl<T: ?Sized> crate::panic::UnwindSafe for $Lock<T> {}
        impl<T: ?Sized> crate::panic::RefUnwindSafe for $Lock<T> {}
    };
}

/// Lets a guard read the data of its lock, on the thread that took it.
macro_rules! guard_basics {
    ($Guard:ident, |$guard:ident| $data:expr) => {
        impl<T: ?Sized> !Send for $Guard<'_, T> {}
        unsafe impl<T: ?Sized + Sync> Sync for $Guard<'_, T> {}

        impl<T: ?Sized> crate::ops::Deref for $Guard<'_, T> {
            type Target = T;

            fn deref(&self) -> &T {
                let $guard = self;
                unsafe { &*$data }
            }
        }

        crate::boxed::format_like_target!($Guard<'_, T>: Debug, Display);
    };
}

pub(super) use {guard_basics, lock_basics};
