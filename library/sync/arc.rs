//! `Rc` with atomic counts, so that its owners can be on different threads. See `rc`.

use super::atomic::AtomicUsize;
use super::atomic::Ordering::{Relaxed, SeqCst};

struct Count(AtomicUsize);

impl Count {
    #[inline]
    fn new(count: usize) -> Count {
        Count(AtomicUsize::new(count))
    }

    #[inline]
    fn get(&self) -> usize {
        self.0.load(SeqCst)
    }

    #[inline]
    fn set(&self, count: usize) {
        self.0.store(count, SeqCst)
    }

    #[inline]
    fn increment(&self) {
        // Whoever gets the new pointer is told of it in some other way.
        one_more(self.0.fetch_add(1, Relaxed));
    }

    #[inline]
    fn increment_when_unlocked(&self) {
        while !self.increment_unless(LOCKED) {}
    }

    #[inline]
    fn increment_unless_zero(&self) -> bool {
        self.increment_unless(0)
    }

    #[inline]
    fn increment_unless(&self, obstacle: usize) -> bool {
        loop {
            let count = self.get();
            if count == obstacle {
                return false;
            }
            if self.change(count, one_more(count)) {
                return true;
            }
        }
    }

    #[inline]
    fn decrement(&self) -> bool {
        self.0.fetch_sub(1, SeqCst) == 1
    }

    #[inline]
    fn change(&self, old: usize, new: usize) -> bool {
        self.0.compare_exchange(old, new, SeqCst, SeqCst).is_ok()
    }
}

/// Pointers can be forgotten, so a count could wrap round and free a value that is in use. The
/// limit is far below that, since other threads go on adding until this one has aborted.
#[inline]
fn one_more(count: usize) -> usize {
    if count > isize::MAX as usize {
        intrinsics::abort()
    }
    intrinsics::wrapping_add(count, 1)
}

crate::rc::strong_pointer!(Arc);
crate::rc::weak_pointer!(Arc);
crate::rc::pointer_conversions!(Arc, Send, Sync);

// Any owner may be the one to drop the value, and all of them can read it.
unsafe impl<T: ?Sized + Send + Sync> Send for Arc<T> {}
unsafe impl<T: ?Sized + Send + Sync> Sync for Arc<T> {}
unsafe impl<T: ?Sized + Send + Sync> Send for Weak<T> {}
unsafe impl<T: ?Sized + Send + Sync> Sync for Weak<T> {}
