//! Room for a `T` that may not hold one yet. A union promises nothing about its bytes.

use super::ManuallyDrop;
use crate::array::Filled;
use crate::ptr;

/// A slot that is never dropped, and may be empty.
pub union MaybeUninit<T> {
    uninit: (),
    value: ManuallyDrop<T>,
}

impl<T> MaybeUninit<T> {
    /// A full slot.
    pub const fn new(value: T) -> Self {
        MaybeUninit { value: ManuallyDrop::new(value) }
    }

    /// An empty slot.
    pub const fn uninit() -> Self {
        MaybeUninit { uninit: () }
    }

    /// A slot of zero bytes.
    pub const fn zeroed() -> Self {
        let mut slot = Self::uninit();
        unsafe { ptr::write_bytes(slot.as_mut_ptr(), 0, 1) };
        slot
    }

    /// Points at the slot.
    pub const fn as_ptr(&self) -> *const T {
        self as *const Self as *const T
    }

    /// Points at the slot, for writing.
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut Self as *mut T
    }

    /// Fills the slot, without dropping what was there.
    pub const fn write(&mut self, value: T) -> &mut T {
        *self = Self::new(value);
        unsafe { self.assume_init_mut() }
    }

    /// The value, which the caller knows is there.
    pub const unsafe fn assume_init(self) -> T {
        unsafe { ManuallyDrop::into_inner(self.value) }
    }

    /// As `assume_init`, but leaves the bytes behind.
    pub const unsafe fn assume_init_read(&self) -> T {
        unsafe { ptr::read(self.as_ptr()) }
    }

    /// Borrows the value that the caller knows is there.
    pub const unsafe fn assume_init_ref(&self) -> &T {
        unsafe { &*self.as_ptr() }
    }

    /// As `assume_init_ref`, but mutable.
    pub const unsafe fn assume_init_mut(&mut self) -> &mut T {
        unsafe { &mut *self.as_mut_ptr() }
    }

    /// Drops the value that the caller knows is there.
    pub unsafe fn assume_init_drop(&mut self) {
        unsafe { ptr::drop_in_place(self.as_mut_ptr()) }
    }
}

impl<T: Copy> Copy for MaybeUninit<T> {}

impl<T: Copy> Clone for MaybeUninit<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> crate::fmt::Debug for MaybeUninit<T> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        write!(f, "MaybeUninit<{}>", crate::any::type_name::<T>())
    }
}

impl<T> [MaybeUninit<T>] {
    /// The elements, which the caller knows are all there.
    pub const unsafe fn assume_init_ref(&self) -> &[T] {
        unsafe { &*(self as *const Self as *const [T]) }
    }

    /// As `assume_init_ref`, but mutable.
    pub const unsafe fn assume_init_mut(&mut self) -> &mut [T] {
        unsafe { &mut *(self as *mut Self as *mut [T]) }
    }

    /// Drops the elements, which the caller knows are all there.
    pub unsafe fn assume_init_drop(&mut self) {
        unsafe { ptr::drop_in_place(self.assume_init_mut()) }
    }

    /// Fills every slot from a slice of the same length.
    #[track_caller]
    pub const fn write_copy_of_slice(&mut self, source: &[T]) -> &mut [T]
    where
        T: Copy,
    {
        let slots = unsafe { &*(source as *const [T] as *const [MaybeUninit<T>]) };
        self.copy_from_slice(slots);
        unsafe { self.assume_init_mut() }
    }

    /// As `write_copy_of_slice`, by cloning. If a clone panics, those before it leak.
    #[track_caller]
    pub fn write_clone_of_slice(&mut self, source: &[T]) -> &mut [T]
    where
        T: Clone,
    {
        assert_eq!(
            self.len(),
            source.len(),
            "destination and source slices have different lengths"
        );
        let mut filled = Filled { data: self.as_mut_ptr() as *mut T, len: 0 };
        for element in source {
            unsafe { filled.data.add(filled.len).write(element.clone()) };
            filled.len += 1;
        }
        super::forget(filled);
        unsafe { self.assume_init_mut() }
    }
}

// A slot for an array has the same bytes as an array of slots.

impl<T, const N: usize> From<[MaybeUninit<T>; N]> for MaybeUninit<[T; N]> {
    fn from(slots: [MaybeUninit<T>; N]) -> Self {
        unsafe { super::transmute_copy(&slots) }
    }
}

impl<T, const N: usize> From<MaybeUninit<[T; N]>> for [MaybeUninit<T>; N] {
    fn from(slot: MaybeUninit<[T; N]>) -> Self {
        unsafe { super::transmute_copy(&slot) }
    }
}

macro_rules! lend_as_slots {
    ($Slots:ty) => {
        impl<T, const N: usize> AsRef<$Slots> for MaybeUninit<[T; N]> {
            fn as_ref(&self) -> &$Slots {
                unsafe { &*self.as_ptr().cast::<[MaybeUninit<T>; N]>() }
            }
        }

        impl<T, const N: usize> AsMut<$Slots> for MaybeUninit<[T; N]> {
            fn as_mut(&mut self) -> &mut $Slots {
                unsafe { &mut *self.as_mut_ptr().cast::<[MaybeUninit<T>; N]>() }
            }
        }
    };
}

lend_as_slots!([MaybeUninit<T>; N]);
lend_as_slots!([MaybeUninit<T>]);
