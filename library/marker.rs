//! Traits without methods, which state a property of a type.

use crate::cell::UnsafeCell;
use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};

/// The size is known at compile time.
#[lang = "sized"]
pub trait Sized {}

/// Using the value copies it, where others are moved.
#[lang = "copy"]
pub trait Copy: Clone {}

/// `[T; N]` unsizes to `[T]`, and a type to `dyn` of a trait that it implements.
#[lang = "unsize"]
#[unstable]
pub trait Unsize<T: ?Sized> {}

/// Every tuple type.
#[lang = "tuple_trait"]
#[unstable]
pub trait Tuple {}

/// Every function pointer type.
#[lang = "fn_ptr_trait"]
#[unstable]
pub trait FnPtr: Copy {}

/// No other crate can name this, and so none can implement a trait that requires it.
pub(crate) trait Sealed {}

/// The value may move to another thread.
#[lang = "send"]
pub unsafe auto trait Send {}
impl<T: ?Sized> !Send for *const T {}
impl<T: ?Sized> !Send for *mut T {}
unsafe impl<T: ?Sized + Sync> Send for &T {}

/// Several threads may share the value.
#[lang = "sync"]
pub unsafe auto trait Sync {}
impl<T: ?Sized> !Sync for *const T {}
impl<T: ?Sized> !Sync for *mut T {}

/// The value's own bytes cannot change behind a shared reference.
#[lang = "freeze"]
#[unstable]
pub unsafe auto trait Freeze {}
impl<T: ?Sized> !Freeze for UnsafeCell<T> {}
unsafe impl<T: ?Sized> Freeze for PhantomData<T> {}
unsafe impl<T: ?Sized> Freeze for *const T {}
unsafe impl<T: ?Sized> Freeze for *mut T {}
unsafe impl<T: ?Sized> Freeze for &T {}
unsafe impl<T: ?Sized> Freeze for &mut T {}

/// The value may move even after it has been pinned.
#[lang = "unpin"]
pub auto trait Unpin {}
impl<T: ?Sized> Unpin for *const T {}
impl<T: ?Sized> Unpin for *mut T {}
impl<T: ?Sized> Unpin for &T {}
impl<T: ?Sized> Unpin for &mut T {}

/// A field that keeps its owner from being `Unpin`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhantomPinned;
impl !Unpin for PhantomPinned {}

/// A field that keeps the lifetimes in `T` from changing, as those of Rust's own type cannot.
pub(crate) type Invariant<T> = PhantomData<fn(T) -> T>;

/// Takes no space, but is checked as though it held a `T`.
#[lang = "phantom_data"]
pub struct PhantomData<T: ?Sized>;
impl<T: ?Sized> Copy for PhantomData<T> {}

impl<T: ?Sized> Clone for PhantomData<T> {
    fn clone(&self) -> Self {
        PhantomData
    }
}

impl<T: ?Sized> Default for PhantomData<T> {
    fn default() -> Self {
        PhantomData
    }
}

impl<T: ?Sized> PartialEq for PhantomData<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: ?Sized> Eq for PhantomData<T> {}

impl<T: ?Sized> PartialOrd for PhantomData<T> {
    fn partial_cmp(&self, _: &Self) -> Option<Ordering> {
        Some(Ordering::Equal)
    }
}

impl<T: ?Sized> Ord for PhantomData<T> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<T: ?Sized> Hash for PhantomData<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T: ?Sized> fmt::Debug for PhantomData<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PhantomData<{}>", crate::any::type_name::<T>())
    }
}
