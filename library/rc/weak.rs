//! The pointer that keeps only the counts alive, and so can close a cycle without leaking it.

/// Defines the `Weak` that goes with a strong pointer.
macro_rules! weak_pointer {
    ($Rc:ident) => {
        /// The address in a `Weak` that never had a block.
        const NOWHERE: usize = usize::MAX;

        /// A pointer to a shared value that may already have been dropped.
        pub struct Weak<T: ?Sized> {
            block: NonNull<Block<T>>,
        }

        impl<T> Weak<T> {
            /// A pointer that never upgrades.
            pub const fn new() -> Weak<T> {
                Weak { block: unsafe { NonNull::new_unchecked(NOWHERE as *mut Block<T>) } }
            }
        }

        impl<T: ?Sized> Weak<T> {
            fn counts(&self) -> Option<&Block<()>> {
                let block = self.block.cast::<Block<()>>();
                if block.as_ptr() as usize == NOWHERE {
                    None
                } else {
                    Some(unsafe { block.as_ref() })
                }
            }

            /// A share in the value, if it is still alive.
            pub fn upgrade(&self) -> Option<$Rc<T>> {
                let is_alive = self.counts()?.strong.increment_unless_zero();
                if is_alive { Some($Rc::from_block(self.block)) } else { None }
            }

            /// How many owners the value has.
            pub fn strong_count(&self) -> usize {
                self.counts().map_or(0, |counts| counts.strong.get())
            }

            /// How many weak pointers there are, or zero once the value is gone.
            pub fn weak_count(&self) -> usize {
                match self.counts() {
                    Some(counts) if counts.strong.get() > 0 => counts.weak.get() - 1,
                    _ => 0,
                }
            }

            /// Whether the two point to the same place.
            pub fn ptr_eq(&self, other: &Self) -> bool {
                self.block.cast::<u8>() == other.block.cast::<u8>()
            }

            /// Where the value is, or was.
            pub fn as_ptr(&self) -> *const T {
                match self.counts() {
                    Some(_) => unsafe { &raw const (*self.block.as_ptr()).value },
                    None => self.block.as_ptr() as *const T,
                }
            }

            /// Like `as_ptr`, keeping the weak count until `from_raw`.
            pub fn into_raw(self) -> *const T {
                ManuallyDrop::new(self).as_ptr()
            }

            /// Takes back what `into_raw` gave.
            pub unsafe fn from_raw(value: *const T) -> Self {
                if value as *const u8 as usize == NOWHERE {
                    return Weak {
                        block: unsafe { NonNull::new_unchecked(value as *mut Block<T>) },
                    };
                }
                Weak { block: unsafe { Block::around(value) } }
            }
        }

        impl<T: ?Sized> Clone for Weak<T> {
            fn clone(&self) -> Self {
                if let Some(counts) = self.counts() {
                    counts.weak.increment();
                }
                Weak { block: self.block }
            }
        }

        impl<#[may_dangle] T: ?Sized> Drop for Weak<T> {
            fn drop(&mut self) {
                if self.counts().is_some_and(|counts| counts.weak.decrement()) {
                    let block = self.block.as_ptr();
                    unsafe { alloc::release(block as *mut u8, Block::<T>::layout(block)) }
                }
            }
        }

        impl<T> Default for Weak<T> {
            fn default() -> Self {
                Weak::new()
            }
        }

        impl<T: ?Sized> fmt::Debug for Weak<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("(Weak)")
            }
        }

        impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<Weak<U>> for Weak<T> {}
    };
}

pub(crate) use weak_pointer;
