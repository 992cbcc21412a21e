//! Statics of which each thread has its own copy. Each key gets a number when it is first used,
//! and each thread keeps its values in a table by that number.

use super::Context;
use crate::alloc::{SystemBox, SystemList};
use crate::any::Any;
use crate::cell::{Cell, RefCell};
use crate::error::plain_error;
use crate::ptr::NonNull;
use crate::sync::atomic::{AtomicUsize, Ordering};
use crate::{fmt, mem, panic};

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

/// Where one key's value is, if it has one.
#[derive(Clone, Copy, Default)]
struct Slot {
    address: Option<NonNull<()>>,
    is_destroyed: bool,
}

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
    #[inline]
    fn slot(&self, index: usize) -> Slot {
        // Whoever changes the table runs none of the program's code meanwhile.
        let slots = unsafe { &*self.slots.as_ptr() };
        if index < slots.len() { slots[index] } else { Slot::default() }
    }

    fn store(&self, index: usize, value: SystemBox<dyn Any>, needs_drop: bool) -> NonNull<()> {
        let address = unsafe { NonNull::new_unchecked(value.0 as *mut ()) };
        let mut slots = self.slots.borrow_mut();
        while slots.len() <= index {
            slots.push(Slot::default());
        }
        slots[index] = Slot { address: Some(address), is_destroyed: false };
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
            self.slots.borrow_mut()[index] = Slot { address: None, is_destroyed: true };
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

/// For `thread_local!`.
pub(crate) const fn local_key<T>(first_value: fn() -> T) -> LocalKey<T> {
    LocalKey { index: AtomicUsize::new(NO_INDEX), first_value }
}

impl<T: 'static> LocalKey<T> {
    /// The value, if this thread has one that can be found with no call.
    #[inline]
    fn at_hand(&self) -> Option<&T> {
        let slot = Context::at_hand()?.locals.slot(self.index.load(Ordering::Relaxed));
        Some(unsafe { slot.address?.cast::<T>().as_ref() })
    }

    #[cold]
    fn get_or_init(&self, make: impl FnOnce() -> T) -> Result<&T, AccessError> {
        let index = settle(&self.index);
        let locals = &Context::current().locals;
        let address = match locals.slot(index) {
            Slot { address: Some(address), .. } => address,
            Slot { is_destroyed: true, .. } => return Err(AccessError),
            Slot { is_destroyed: false, .. } => {
                let value = SystemBox::<dyn Any>(SystemBox::<T>::leak(make()));
                locals.store(index, value, mem::needs_drop::<T>())
            }
        };
        Ok(unsafe { address.cast::<T>().as_ref() })
    }

    /// Stores `value` with `set`, or as the first value if there is none yet.
    #[inline]
    fn set_with<V>(&'static self, value: V, wrap: fn(V) -> T, set: impl FnOnce(&T, V)) {
        if let Some(cell) = self.at_hand() {
            return set(cell, value);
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
        let value = match self.at_hand() {
            Some(value) => value,
            None => self.get_or_init(self.first_value)?,
        };
        Ok(body(value))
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
