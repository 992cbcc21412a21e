//! Sharing values between threads.

mod arc;
pub mod atomic;
mod condvar;
pub mod mpsc;
mod mutex;
mod once;
mod poison;
mod rw_lock;

pub use self::arc::{Arc, Weak};
pub use self::condvar::{Barrier, BarrierWaitResult, Condvar, WaitTimeoutResult};
pub use self::mutex::{Mutex, MutexGuard};
#[allow(deprecated)]
pub use self::once::{LazyLock, ONCE_INIT, Once, OnceLock, OnceState};
pub use self::poison::{LockResult, PoisonError, TryLockError, TryLockResult};
pub use self::rw_lock::{RwLock, RwLockReadGuard, RwLockWriteGuard};
