//! Cells that are written once, and so can lend out plain references ever after.

use super::{Cell, UnsafeCell};
use crate::fmt;

/// A cell that starts empty and is filled at most once.
pub struct OnceCell<T>(UnsafeCell<Option<T>>);

impl<T> OnceCell<T> {
    /// An empty cell.
    pub const fn new() -> Self {
        OnceCell(UnsafeCell::new(None))
    }

    /// The value, if there is one yet.
    pub fn get(&self) -> Option<&T> {
        unsafe { &*self.0.get() }.as_ref()
    }

    /// The value for writing, if there is one yet.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.get_mut().as_mut()
    }

    /// The value, which `make` provides if the cell is empty.
    pub fn get_or_init<F: FnOnce() -> T>(&self, make: F) -> &T {
        if self.get().is_none() {
            let value = make();
            assert!(self.get().is_none(), "reentrant init");
            unsafe { *self.0.get() = Some(value) };
        }
        self.get().expect("the cell is full")
    }

    /// Empties the cell.
    pub fn take(&mut self) -> Option<T> {
        self.0.get_mut().take()
    }

    /// Unwraps the value, if there is one.
    pub const fn into_inner(self) -> Option<T> {
        self.0.into_inner()
    }
}

/// What `OnceCell` and `OnceLock` build alike on `new`, `get`, `get_or_init` and `take`.
macro_rules! once_traits {
    ($Once:ident) => {
        impl<T> $Once<T> {
            /// Fills the cell, or hands `value` back if it is full.
            pub fn set(&self, value: T) -> Result<(), T> {
                let mut offered = Some(value);
                self.get_or_init(|| offered.take().expect("this runs once"));
                offered.map_or(Ok(()), Err)
            }
        }

        impl<T> Default for $Once<T> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<T> From<T> for $Once<T> {
            fn from(value: T) -> Self {
                let cell = Self::new();
                cell.get_or_init(|| value);
                cell
            }
        }

        impl<T: Clone> Clone for $Once<T> {
            fn clone(&self) -> Self {
                self.get().map_or_else(Self::new, |value| Self::from(T::clone(value)))
            }
        }

        impl<T: PartialEq> PartialEq for $Once<T> {
            fn eq(&self, other: &Self) -> bool {
                self.get() == other.get()
            }
        }

        impl<T: Eq> Eq for $Once<T> {}

        impl<T: fmt::Debug> fmt::Debug for $Once<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $crate::cell::debug_contents(f, stringify!($Once), self.get())
            }
        }
    };
}

/// Defines `LazyCell` or `LazyLock`: a cell that holds the function to fill it with.
macro_rules! lazy_value {
    ($Lazy:ident, $Once:ident) => {
        /// A value that is computed when it is first used.
        pub struct $Lazy<T, F = fn() -> T> {
            value: $Once<T>,
            make: Cell<Option<F>>,
        }

        impl<T, F: FnOnce() -> T> $Lazy<T, F> {
            /// Keeps `make` for later.
            pub const fn new(make: F) -> Self {
                $Lazy { value: $Once::new(), make: Cell::new(Some(make)) }
            }

            /// The value, computed now if need be.
            pub fn force(this: &Self) -> &T {
                this.value.get_or_init(|| match this.make.take() {
                    Some(make) => make(),
                    None => panic!("{} instance has previously been poisoned", stringify!($Lazy)),
                })
            }

            /// The value for writing, computed now if need be.
            pub fn force_mut(this: &mut Self) -> &mut T {
                Self::force(this);
                this.value.get_mut().expect("the value was just forced")
            }
        }

        impl<T, F> $Lazy<T, F> {
            /// The value, if it has been computed.
            pub fn get(this: &Self) -> Option<&T> {
                this.value.get()
            }

            /// The value for writing, if it has been computed.
            pub fn get_mut(this: &mut Self) -> Option<&mut T> {
                this.value.get_mut()
            }
        }

        impl<T, F: FnOnce() -> T> $crate::ops::Deref for $Lazy<T, F> {
            type Target = T;

            fn deref(&self) -> &T {
                Self::force(self)
            }
        }

        impl<T, F: FnOnce() -> T> $crate::ops::DerefMut for $Lazy<T, F> {
            fn deref_mut(&mut self) -> &mut T {
                Self::force_mut(self)
            }
        }

        impl<T: Default> Default for $Lazy<T> {
            fn default() -> Self {
                Self::new(T::default)
            }
        }

        impl<T: fmt::Debug, F> fmt::Debug for $Lazy<T, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $crate::cell::debug_contents(f, stringify!($Lazy), self.value.get())
            }
        }
    };
}

pub(crate) use {lazy_value, once_traits};

once_traits!(OnceCell);
lazy_value!(LazyCell, OnceCell);

pub(crate) fn debug_contents<T: fmt::Debug>(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    value: Option<&T>,
) -> fmt::Result {
    match value {
        Some(value) => f.debug_tuple(name).field(value).finish(),
        None => f.debug_tuple(name).field(&format_args!("<uninit>")).finish(),
    }
}
