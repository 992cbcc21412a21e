//! Numbers, flags and pointers that threads can change without a lock.
//!
//! Each operation hands its `Ordering` to an intrinsic, having refused those that it cannot have.

use crate::cell::UnsafeCell;
use crate::convert::identity;
pub use crate::hint::spin_loop as spin_loop_hint;
use crate::panic::RefUnwindSafe;
use crate::{fmt, intrinsics};

/// How much an operation must keep other reads and writes from moving past it.
// The compiler knows the variants by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

impl Ordering {
    #[inline]
    fn check_load(self) {
        match self {
            Ordering::Release => panic!("there is no such thing as a release load"),
            Ordering::AcqRel => panic!("there is no such thing as an acquire-release load"),
            _ => {}
        }
    }

    #[inline]
    fn check_failure(self) {
        match self {
            Ordering::Release => panic!("there is no such thing as a release failure ordering"),
            Ordering::AcqRel => {
                panic!("there is no such thing as an acquire-release failure ordering")
            }
            _ => {}
        }
    }

    /// What is left of it for an operation that turns out only to read.
    #[inline]
    fn without_release(self) -> Ordering {
        match self {
            Ordering::Release => Ordering::Relaxed,
            Ordering::AcqRel => Ordering::Acquire,
            _ => self,
        }
    }

    #[inline]
    fn check_store(self) {
        match self {
            Ordering::Acquire => panic!("there is no such thing as an acquire store"),
            Ordering::AcqRel => panic!("there is no such thing as an acquire-release store"),
            _ => {}
        }
    }
}

/// Keeps reads and writes from moving past this point.
#[inline]
pub fn fence(order: Ordering) {
    assert!(order != Ordering::Relaxed, "there is no such thing as a relaxed fence");
    intrinsics::atomic_fence(order)
}

/// Keeps the compiler from moving reads and writes past this point.
#[inline]
pub fn compiler_fence(order: Ordering) {
    assert!(order != Ordering::Relaxed, "there is no such thing as a relaxed compiler fence");
    intrinsics::atomic_compiler_fence(order)
}

/// Defines an atomic that holds a `$Value`, which the processor handles as an integer of `$Bits`.
macro_rules! atomic {
    ($Atomic:ident $(<$T:ident>)?, $Value:ty, $Bits:ty, $decode:expr) => {
        /// A value that threads can read and write at the same time.
        #[repr(transparent)]
        pub struct $Atomic $(<$T>)? (UnsafeCell<$Value>);

        unsafe impl $(<$T>)? Send for $Atomic $(<$T>)? {}
        unsafe impl $(<$T>)? Sync for $Atomic $(<$T>)? {}
        impl $(<$T>)? RefUnwindSafe for $Atomic $(<$T>)? {}

        impl $(<$T>)? $Atomic $(<$T>)? {
            /// Wraps `value`.
            #[inline]
            pub const fn new(value: $Value) -> Self {
                $Atomic(UnsafeCell::new(value))
            }

            /// Views a value in memory as an atomic.
            #[inline]
            pub const unsafe fn from_ptr<'a>(value: *mut $Value) -> &'a Self {
                unsafe { &*(value as *const Self) }
            }

            /// The address of the value.
            #[inline]
            pub const fn as_ptr(&self) -> *mut $Value {
                self.0.get()
            }

            /// The value of an atomic that no other thread can see.
            #[inline]
            pub fn get_mut(&mut self) -> &mut $Value {
                self.0.get_mut()
            }

            /// Unwraps the value.
            #[inline]
            pub const fn into_inner(self) -> $Value {
                self.0.into_inner()
            }

            /// Reads the value.
            #[inline]
            pub fn load(&self, order: Ordering) -> $Value {
                order.check_load();
                $decode(unsafe { intrinsics::atomic_load(self.as_ptr() as *const $Bits, order) })
            }

            /// Writes the value.
            #[inline]
            pub fn store(&self, value: $Value, order: Ordering) {
                order.check_store();
                let bits = self.as_ptr() as *mut $Bits;
                unsafe { intrinsics::atomic_store(bits, value as $Bits, order) }
            }

            updates!($Value, $Bits, $decode; swap atomic_swap);

            /// Writes `new` if the value is `old`. Either way, the result holds what it was.
            #[inline]
            pub fn compare_exchange(
                &self, old: $Value, new: $Value, success: Ordering, failure: Ordering,
            ) -> Result<$Value, $Value> {
                failure.check_failure();
                let bits = self.as_ptr() as *mut $Bits;
                let (old, new) = (old as $Bits, new as $Bits);
                let (found, is_written) = unsafe {
                    intrinsics::atomic_compare_exchange(bits, old, new, success, failure)
                };
                if is_written { Ok($decode(found)) } else { Err($decode(found)) }
            }

            /// Like `compare_exchange`, but allowed to fail for no reason.
            #[inline]
            pub fn compare_exchange_weak(
                &self, old: $Value, new: $Value, success: Ordering, failure: Ordering,
            ) -> Result<$Value, $Value> {
                self.compare_exchange(old, new, success, failure)
            }

            /// Writes what `change` makes of the value, trying again if another thread got in
            /// first.
            pub fn fetch_update<F: FnMut($Value) -> Option<$Value>>(
                &self, write: Ordering, read: Ordering, mut change: F,
            ) -> Result<$Value, $Value> {
                loop {
                    let old = self.load(read);
                    let new = change(old).ok_or(old)?;
                    if self.compare_exchange(old, new, write, read).is_ok() {
                        return Ok(old);
                    }
                }
            }

            /// The newer name of `fetch_update`.
            pub fn try_update(
                &self, write: Ordering, read: Ordering,
                change: impl FnMut($Value) -> Option<$Value>,
            ) -> Result<$Value, $Value> {
                self.fetch_update(write, read, change)
            }

            /// An older `compare_exchange`, which does not say whether it wrote.
            #[deprecated = "use `compare_exchange`"]
            #[inline]
            pub fn compare_and_swap(&self, old: $Value, new: $Value, order: Ordering) -> $Value {
                let failure = order.without_release();
                let (Ok(found) | Err(found)) = self.compare_exchange(old, new, order, failure);
                found
            }

            /// Like `fetch_update`, for a change that always applies.
            pub fn update(
                &self, write: Ordering, read: Ordering, mut change: impl FnMut($Value) -> $Value,
            ) -> $Value {
                let (Ok(old) | Err(old)) = self.fetch_update(write, read, |old| Some(change(old)));
                old
            }
        }

        impl $(<$T>)? Default for $Atomic $(<$T>)? {
            #[inline]
            fn default() -> Self {
                Self::new($decode(0 as $Bits))
            }
        }

        impl $(<$T>)? From<$Value> for $Atomic $(<$T>)? {
            #[inline]
            fn from(value: $Value) -> Self {
                Self::new(value)
            }
        }

        impl $(<$T>)? fmt::Debug for $Atomic $(<$T>)? {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.load(Ordering::SeqCst), f)
            }
        }
    };
}

/// The operations that are one instruction.
macro_rules! updates {
    ($Value:ty, $Bits:ty, $decode:expr; $($method:ident $intrinsic:ident),*) => {$(
        /// Applies the operation with `value`, and returns what was there before.
        #[inline]
        pub fn $method(&self, value: $Value, order: Ordering) -> $Value {
            let bits = self.as_ptr() as *mut $Bits;
            $decode(unsafe { intrinsics::$intrinsic(bits, value as $Bits, order) })
        }
    )*};
}

/// The operations that are a loop around `compare_exchange`.
macro_rules! slow_updates {
    ($Value:ty; $($method:ident $combine:expr),*) => {$(
        /// Applies the operation with `value`, and returns what was there before.
        #[inline]
        pub fn $method(&self, value: $Value, order: Ordering) -> $Value {
            self.update(order, Ordering::Relaxed, |old| $combine(old, value))
        }
    )*};
}

macro_rules! atomic_integers {
    ($($Atomic:ident $Int:ty),*) => {$(
        atomic!($Atomic, $Int, $Int, identity);

        impl $Atomic {
            updates!($Int, $Int, identity; fetch_add atomic_add, fetch_sub atomic_sub);
            updates!($Int, $Int, identity; fetch_and atomic_and, fetch_or atomic_or);
            updates!($Int, $Int, identity; fetch_xor atomic_xor);
            slow_updates!($Int; fetch_max Ord::max, fetch_min Ord::min);
            slow_updates!($Int; fetch_nand |a: $Int, b: $Int| !(a & b));
        }
    )*};
}

atomic_integers! {
    AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize,
    AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize
}
atomic!(AtomicPtr<T>, *mut T, usize, |address: usize| address as *mut T);
atomic!(AtomicBool, bool, u8, is_set);

/// The older spelling of `AtomicBool::new(false)`.
#[deprecated = "`new` is a `const fn`"]
pub const ATOMIC_BOOL_INIT: AtomicBool = AtomicBool::new(false);

/// The older spelling of `AtomicIsize::new(0)`.
#[deprecated = "`new` is a `const fn`"]
pub const ATOMIC_ISIZE_INIT: AtomicIsize = AtomicIsize::new(0);

/// The older spelling of `AtomicUsize::new(0)`.
#[deprecated = "`new` is a `const fn`"]
pub const ATOMIC_USIZE_INIT: AtomicUsize = AtomicUsize::new(0);

#[inline]
fn is_set(bits: u8) -> bool {
    bits != 0
}

impl AtomicBool {
    updates!(bool, u8, is_set; fetch_and atomic_and, fetch_or atomic_or, fetch_xor atomic_xor);
    slow_updates!(bool; fetch_nand |a: bool, b: bool| !(a & b));

    /// Flips the flag, and returns what it was.
    #[inline]
    pub fn fetch_not(&self, order: Ordering) -> bool {
        self.fetch_xor(true, order)
    }
}

/// The operations that move a pointer, or keep flags in its spare bits.
macro_rules! pointer_updates {
    ($($method:ident $change:expr;)*) => {$(
        /// Applies the operation with `value`, and returns what was there before.
        pub fn $method(&self, value: usize, order: Ordering) -> *mut T {
            self.update(order, Ordering::Relaxed, |old| $change(old, value))
        }
    )*};
}

impl<T> AtomicPtr<T> {
    pointer_updates! {
        fetch_ptr_add <*mut T>::wrapping_add;
        fetch_ptr_sub <*mut T>::wrapping_sub;
        fetch_byte_add <*mut T>::wrapping_byte_add;
        fetch_byte_sub <*mut T>::wrapping_byte_sub;
        fetch_and |old: *mut T, bits| old.with_addr(old.addr() & bits);
        fetch_or |old: *mut T, bits| old.with_addr(old.addr() | bits);
        fetch_xor |old: *mut T, bits| old.with_addr(old.addr() ^ bits);
    }
}

impl<T> fmt::Pointer for AtomicPtr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.load(Ordering::SeqCst), f)
    }
}
