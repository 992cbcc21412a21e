//! Statics of which each thread has its own copy. Each key gets a number when it is first used,
//! and each thread keeps its values in a table by that number.

use super::Context;
use crate::alloc::{SystemBox, SystemList};
use crate::any::Any;
use crate::cell::{Cell, RefCell};
use crate::error::plain_error;
use crate::sync::atomic::{AtomicUsize, Ordering};
use crate::{fmt, intrinsics, mem, panic, ptr};

/// Declares statics of type `LocalKey`.
#[macro_export]
macro_rules! thread_local {
    () => {};
    (
        $(#[$attribute:meta])* $visibility:vis static $name:ident: $Type:ty = $first:expr
        $(; $($rest:tt)*)?
    ) => {
        $(#[$attribute])*
        $visibility static $name: $crate::thread::LocalKey<$Type> = {
            fn __first_value() -> $Type {
                $first
            }
            $crate::thread::local_key(__first_value)
        };
        $($crate::thread_local!($($rest)*);)?
    };
}

/// The way to one thread-local value.
pub struct LocalKey<T: 'static> {
    index: AtomicUsize,
    first_value: fn() -> T,
}

/// The thread is ending, and has already dropped this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccessError;
plain_error!(AccessError, "already destroyed");

/// Where one key's value is.
#[derive(Clone, Copy)]
struct Slot {
    /// Null if there is no value.
    address: *const (),
    is_destroyed: bool,
}

const UNUSED: Slot = Slot { address: ptr::null(), is_destroyed: false };
const DESTROYED: Slot = Slot { address: ptr::null(), is_destroyed: true };

/// One thread's values.
#[derive(Default)]
pub(super) struct Locals {
    slots: RefCell<SystemList<Slot>>,
    /// Each value with the index of its slot, oldest first.
    owned: RefCell<SystemList<(usize, SystemBox<dyn Any>)>>,
    /// Values with no destructor stay in reach until the very end.
    inert: RefCell<SystemList<SystemBox<dyn Any>>>,
}

impl Locals {
    fn slot(&self, index: usize) -> Slot {
        self.slots.borrow().get(index).map_or(UNUSED, |slot| *slot)
    }

    fn store(&self, index: usize, value: SystemBox<dyn Any>, needs_drop: bool) -> *const () {
        let address = value.0 as *const ();
        let mut slots = self.slots.borrow_mut();
        while slots.len() <= index {
            slots.push(UNUSED);
        }
        slots[index] = Slot { address, is_destroyed: false };
        if needs_drop {
            self.owned.borrow_mut().push((index, value))
        } else {
            self.inert.borrow_mut().push(value)
        }
        address
    }

    /// Drops the values, newest first. A destructor may use, or even create, others.
    pub(super) fn destroy(&self) {
        loop {
            let Some((index, value)) = self.owned.borrow_mut().pop() else { return };
            self.slots.borrow_mut()[index] = DESTROYED;
            if panic::catch(|| drop(value)).is_err() {
                crate::process::abort()
            }
        }
    }
}

static KEY_COUNT: AtomicUsize = AtomicUsize::new(0);

/// No table is this long.
const NO_INDEX: usize = usize::MAX;

/// The number in `index`, which is given one if it has none.
fn settle(index: &AtomicUsize) -> usize {
    let known = index.load(Ordering::Relaxed);
    if known != NO_INDEX {
        return known;
    }
    let new = KEY_COUNT.fetch_add(1, Ordering::Relaxed);
    match index.compare_exchange(NO_INDEX, new, Ordering::Relaxed, Ordering::Relaxed) {
        Ok(_) => new,
        Err(first) => first,
    }
}

/// This thread's value of the key with this `index` if it can be found with no call, or else null.
/// It is written with no `Option`, so as to be quick in a debug build too.
#[inline]
fn address_at_hand(index: &AtomicUsize) -> *const () {
    let context = Context::at_hand();
    if context.is_null() {
        return ptr::null();
    }
    let index = unsafe { intrinsics::atomic_load(index.as_ptr(), Ordering::Relaxed) };
    // Whoever changes the table runs none of the program's code meanwhile.
    let slots: &[Slot] = unsafe { &*(*context).locals.slots.as_ptr() };
    if index < slots.len() { slots[index].address } else { ptr::null() }
}

/// For `thread_local!`.
pub(crate) const fn local_key<T>(first_value: fn() -> T) -> LocalKey<T> {
    LocalKey { index: AtomicUsize::new(NO_INDEX), first_value }
}

impl<T: 'static> LocalKey<T> {
    #[cold]
    fn get_or_init(&self, make: impl FnOnce() -> T) -> Result<&T, AccessError> {
        let index = settle(&self.index);
        let locals = &Context::current().locals;
        let Slot { mut address, is_destroyed } = locals.slot(index);
        if is_destroyed {
            return Err(AccessError);
        }
        if address.is_null() {
            let value = SystemBox::<dyn Any>(SystemBox::<T>::leak(make()));
            address = locals.store(index, value, mem::needs_drop::<T>());
        }
        Ok(unsafe { &*(address as *const T) })
    }

    /// Stores `value` with `set`, or as the first value if there is none yet.
    #[inline]
    fn set_with<V>(&'static self, value: V, wrap: fn(V) -> T, set: impl FnOnce(&T, V)) {
        let address = address_at_hand(&self.index);
        if !address.is_null() {
            return set(unsafe { &*(address as *const T) }, value);
        }
        let mut value = Some(value);
        let _ = self.get_or_init(|| wrap(value.take().expect("this runs once")));
        if let Some(value) = value {
            self.with(|cell| set(cell, value))
        }
    }

    /// Lends this thread's value to `body`.
    #[track_caller]
    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, body: F) -> R {
        self.try_with(body)
            .expect("cannot access a Thread Local Storage value during or after destruction")
    }

    /// Like `with`, but it is an error and not a panic if the value is gone.
    #[inline]
    pub fn try_with<F: FnOnce(&T) -> R, R>(&'static self, body: F) -> Result<R, AccessError> {
        let mut address = address_at_hand(&self.index) as *const T;
        if address.is_null() {
            address = self.get_or_init(self.first_value)?;
        }
        Ok(body(unsafe { &*address }))
    }
}

impl<T: 'static> LocalKey<Cell<T>> {
    /// A copy of the value.
    pub fn get(&'static self) -> T
    where
        T: Copy,
    {
        self.with(|cell| cell.get())
    }

    /// Stores `value`.
    pub fn set(&'static self, value: T) {
        self.set_with(value, Cell::new, Cell::set)
    }

    /// Moves the value out, leaving the default.
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(|cell| cell.take())
    }

    /// Stores `value`, and returns the old one.
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T: 'static> LocalKey<RefCell<T>> {
    /// Lends the value to `body` for reading.
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, body: F) -> R {
        self.with(|cell| body(&*cell.borrow()))
    }

    /// Lends the value to `body` for writing.
    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, body: F) -> R {
        self.with(|cell| body(&mut *cell.borrow_mut()))
    }

    /// Stores `value`.
    pub fn set(&'static self, value: T) {
        self.set_with(value, RefCell::new, |cell, value| drop(cell.replace(value)))
    }

    /// Moves the value out, leaving the default.
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(|cell| cell.take())
    }

    /// Stores `value`, and returns the old one.
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T: 'static> fmt::Debug for LocalKey<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalKey").finish_non_exhaustive()
    }
}
