//! The pointer that keeps a shared value alive: `Rc` or `Arc`.

/// Defines the pointer, with the `Count` of the module that it is used in.
macro_rules! strong_pointer {
    ($Rc:ident) => {
        use crate::alloc::{self, Layout};
        use crate::marker::{PhantomData, Unsize};
        use crate::mem::{self, ManuallyDrop, MaybeUninit};
        use crate::ops::{CoerceUnsized, Deref};
        use crate::ptr::{self, NonNull};
        use crate::{fmt, intrinsics};

        /// The weak count while `get_mut` looks at the strong one. No `Weak` can be made meanwhile.
        const LOCKED: usize = usize::MAX;

        #[repr(C)]
        struct Block<T: ?Sized> {
            strong: Count,
            weak: Count,
            value: T,
        }

        impl<T: ?Sized> Block<T> {
            /// How far into the block a value of this alignment lies.
            fn value_offset(align: usize) -> usize {
                size_of::<Block<()>>().max(align)
            }

            /// A block with one owner and no value yet. `shape` supplies the length or vtable.
            unsafe fn allocate(shape: *const T) -> NonNull<Block<T>> {
                unsafe {
                    let layout = Self::layout(shape as *const Block<T>);
                    let block = alloc::allocate(layout) as *mut Block<()>;
                    block.write(Block { strong: Count::new(1), weak: Count::new(1), value: () });
                    NonNull::new_unchecked(
                        intrinsics::with_address_of(block as *const u8, shape) as *mut Block<T>
                    )
                }
            }

            unsafe fn layout(block: *const Block<T>) -> Layout {
                let (size, align) =
                    unsafe { (intrinsics::size_of_val(block), intrinsics::align_of_val(block)) };
                Layout::from_size_align(size, align).ok().expect("capacity overflow")
            }

            unsafe fn around(value: *const T) -> NonNull<Block<T>> {
                unsafe {
                    let start = (value as *const u8)
                        .sub(Self::value_offset(intrinsics::align_of_val(value)));
                    NonNull::new_unchecked(
                        intrinsics::with_address_of(start, value) as *mut Block<T>
                    )
                }
            }
        }

        /// A pointer that shares ownership of a value with its clones.
        pub struct $Rc<T: ?Sized> {
            block: NonNull<Block<T>>,
            owns: PhantomData<T>,
        }

        impl<T> $Rc<T> {
            /// Moves `value` to the heap.
            pub fn new(value: T) -> $Rc<T> {
                let block = Box::new(Block { strong: Count::new(1), weak: Count::new(1), value });
                $Rc::from_block(unsafe { NonNull::new_unchecked(Box::into_raw(block)) })
            }

            /// Makes a value that holds a weak pointer to itself.
            pub fn new_cyclic<F: FnOnce(&Weak<T>) -> T>(make: F) -> $Rc<T> {
                let block = unsafe { Block::<T>::allocate(ptr::null()) };
                let weak = Weak { block };
                unsafe {
                    (*block.as_ptr()).strong.set(0);
                    ptr::write(&raw mut (*block.as_ptr()).value, make(&weak));
                    (*block.as_ptr()).strong.set(1);
                }
                mem::forget(weak);
                $Rc::from_block(block)
            }

            /// Room for a value.
            pub fn new_uninit() -> $Rc<MaybeUninit<T>> {
                $Rc::new(MaybeUninit::uninit())
            }

            /// Room for a value, filled with zeros.
            pub fn new_zeroed() -> $Rc<MaybeUninit<T>> {
                $Rc::new(MaybeUninit::zeroed())
            }

            /// Moves `value` to the heap for good.
            pub fn pin(value: T) -> crate::pin::Pin<$Rc<T>> {
                unsafe { crate::pin::Pin::new_unchecked($Rc::new(value)) }
            }

            /// The value, if this is its only owner.
            pub fn try_unwrap(this: Self) -> Result<T, Self> {
                if this.block().strong.change(1, 0) {
                    Ok(unsafe { ManuallyDrop::new(this).move_out() })
                } else {
                    Err(this)
                }
            }

            /// Gives up this share, and returns the value if it was the last.
            pub fn into_inner(this: Self) -> Option<T> {
                let this = ManuallyDrop::new(this);
                if this.block().strong.decrement() {
                    Some(unsafe { this.move_out() })
                } else {
                    None
                }
            }

            /// Finishes the work of the last owner, once the strong count is zero.
            unsafe fn move_out(&self) -> T {
                let _weak = Weak { block: self.block };
                unsafe { ptr::read($Rc::as_ptr(self)) }
            }
        }

        impl<T: Clone> $Rc<T> {
            /// The value if this is its only owner, or else a clone.
            pub fn unwrap_or_clone(this: Self) -> T {
                $Rc::try_unwrap(this).unwrap_or_else(|shared| T::clone(&*shared))
            }

            /// The value for writing. It is cloned first if it has other owners.
            pub fn make_mut(this: &mut Self) -> &mut T {
                if !this.block().strong.change(1, 0) {
                    *this = $Rc::new(T::clone(&**this));
                } else if this.block().weak.get() != 1 {
                    // Only weak pointers remain, and they are left behind.
                    unsafe {
                        let moved = $Rc::new(this.move_out());
                        ptr::write(this, moved)
                    };
                } else {
                    this.block().strong.set(1);
                }
                unsafe { &mut (*this.block.as_ptr()).value }
            }
        }

        impl<T: ?Sized> $Rc<T> {
            fn from_block(block: NonNull<Block<T>>) -> Self {
                $Rc { block, owns: PhantomData }
            }

            fn block(&self) -> &Block<T> {
                unsafe { self.block.as_ref() }
            }

            /// The address of the value.
            pub fn as_ptr(this: &Self) -> *const T {
                unsafe { &raw const (*this.block.as_ptr()).value }
            }

            /// The address of the value, which keeps this share until `from_raw`.
            pub fn into_raw(this: Self) -> *const T {
                $Rc::as_ptr(&*ManuallyDrop::new(this))
            }

            /// Takes back the share that `into_raw` gave.
            pub unsafe fn from_raw(value: *const T) -> Self {
                $Rc::from_block(unsafe { Block::around(value) })
            }

            /// Adds a share to a pointer from `into_raw`.
            pub unsafe fn increment_strong_count(value: *const T) {
                unsafe { Block::around(value).as_ref().strong.increment() }
            }

            /// Takes a share from a pointer from `into_raw`.
            pub unsafe fn decrement_strong_count(value: *const T) {
                drop(unsafe { Self::from_raw(value) })
            }

            /// A pointer that does not keep the value alive.
            pub fn downgrade(this: &Self) -> Weak<T> {
                this.block().weak.increment_when_unlocked();
                Weak { block: this.block }
            }

            /// How many owners the value has.
            pub fn strong_count(this: &Self) -> usize {
                this.block().strong.get()
            }

            /// How many weak pointers there are to the value.
            pub fn weak_count(this: &Self) -> usize {
                match this.block().weak.get() {
                    LOCKED => 0,
                    count => count - 1,
                }
            }

            /// The value for writing, if no other pointer can reach it.
            pub fn get_mut(this: &mut Self) -> Option<&mut T> {
                if !this.block().weak.change(1, LOCKED) {
                    return None;
                }
                let is_unique = this.block().strong.get() == 1;
                this.block().weak.set(1);
                if is_unique { Some(unsafe { &mut (*this.block.as_ptr()).value }) } else { None }
            }

            /// Whether the two share one value.
            pub fn ptr_eq(this: &Self, other: &Self) -> bool {
                this.block.cast::<u8>() == other.block.cast::<u8>()
            }
        }

        impl<T: ?Sized> Clone for $Rc<T> {
            fn clone(&self) -> Self {
                self.block().strong.increment();
                $Rc::from_block(self.block)
            }
        }

        impl<#[may_dangle] T: ?Sized> Drop for $Rc<T> {
            fn drop(&mut self) {
                if self.block().strong.decrement() {
                    let _weak = Weak { block: self.block };
                    unsafe { ptr::drop_in_place(&raw mut (*self.block.as_ptr()).value) }
                }
            }
        }

        impl<T: ?Sized> Deref for $Rc<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.block().value
            }
        }

        impl<T: ?Sized + PartialEq> PartialEq for $Rc<T> {
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl<T: ?Sized> fmt::Pointer for $Rc<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Pointer::fmt(&$Rc::as_ptr(self), f)
            }
        }

        impl<T: ?Sized> Unpin for $Rc<T> {}
        impl<T: ?Sized + crate::panic::RefUnwindSafe> crate::panic::UnwindSafe for $Rc<T> {}
        impl<T: ?Sized + crate::panic::RefUnwindSafe> crate::panic::RefUnwindSafe for $Rc<T> {}
        impl<T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<$Rc<U>> for $Rc<T> {}
        crate::cmp::behave_like_target!([T: ?Sized] $Rc<T> => T);
        crate::boxed::format_like_target!($Rc<T>: Display);
    };
}

pub(crate) use strong_pointer;
