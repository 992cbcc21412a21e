//! `Rc` with atomic counts, so that its owners can be on different threads. See `rc`.

use super::atomic::AtomicUsize;
use super::atomic::Ordering::SeqCst;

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
        self.0.fetch_add(1, SeqCst);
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

crate::rc::strong_pointer!(Arc);
crate::rc::weak_pointer!(Arc);
crate::rc::pointer_conversions!(Arc, dyn crate::any::Any + Send + Sync);

// Any owner may be the one to drop the value, and all of them can read it.
unsafe impl<T: ?Sized + Send + Sync> Send for Arc<T> {}
unsafe impl<T: ?Sized + Send + Sync> Sync for Arc<T> {}
unsafe impl<T: ?Sized + Send + Sync> Send for Weak<T> {}
unsafe impl<T: ?Sized + Send + Sync> Sync for Weak<T> {}
