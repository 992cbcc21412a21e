//! The one type whose contents the compiler expects to change behind a `&`.

#[lang = "unsafe_cell"]
#[derive(Default)]
#[repr(transparent)]
pub struct UnsafeCell<T: ?Sized> {
    value: T,
}

impl<T: ?Sized> !Sync for UnsafeCell<T> {}

impl<T> UnsafeCell<T> {
    pub const fn new(value: T) -> Self {
        UnsafeCell { value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    pub const fn get(&self) -> *mut T {
        &raw const self.value as *mut T
    }

    pub const fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
