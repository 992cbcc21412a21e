//! The borrow checker's rule, many readers or one writer, enforced at run time with a count.

use super::{Cell, UnsafeCell};
use crate::cmp::Ordering;
use crate::error::plain_error;
use crate::marker::{PhantomData, Unsize};
use crate::ops::{CoerceUnsized, Deref, DerefMut};
use crate::ptr::NonNull;
use crate::{fmt, mem};

/// A value whose borrows are checked as the program runs.
#[derive(Default)]
pub struct RefCell<T: ?Sized> {
    /// Each `Ref` adds one, and each `RefMut` subtracts one.
    loans: Cell<isize>,
    value: UnsafeCell<T>,
}

/// The cell could not be read, because it is being written.
#[derive(Debug)]
#[non_exhaustive]
pub struct BorrowError;
plain_error!(BorrowError, "RefCell already mutably borrowed");

/// The cell could not be written, because it is borrowed.
#[derive(Debug)]
#[non_exhaustive]
pub struct BorrowMutError;
plain_error!(BorrowMutError, "RefCell already borrowed");

/// One entry in a cell's count, taken back when this is dropped.
struct Loan<'b, const STEP: isize>(&'b Cell<isize>);

const READ: isize = 1;
const WRITE: isize = -1;

impl<'b, const STEP: isize> Loan<'b, STEP> {
    fn new(loans: &'b Cell<isize>) -> Self {
        loans.set(loans.get() + STEP);
        Loan(loans)
    }

    /// One more of the same kind. Loans can be forgotten, so the count could wrap round.
    fn another(&self) -> Self {
        match (STEP, self.0.get()) {
            (READ, isize::MAX) => refuse(&"too many immutable borrows"),
            (WRITE, isize::MIN) => refuse(&"too many mutable borrows"),
            _ => Loan::new(self.0),
        }
    }
}

impl<const STEP: isize> Drop for Loan<'_, STEP> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - STEP)
    }
}

impl<T> RefCell<T> {
    /// Wraps `value`.
    pub const fn new(value: T) -> RefCell<T> {
        RefCell { loans: Cell::new(0), value: UnsafeCell::new(value) }
    }

    /// Unwraps the value.
    pub const fn into_inner(self) -> T {
        self.value.into_inner()
    }

    /// Stores `value`, and returns the old one. Panics if the cell is borrowed.
    #[track_caller]
    pub fn replace(&self, value: T) -> T {
        mem::replace(&mut *self.borrow_mut(), value)
    }

    /// Like `replace`, computing the new value from the old.
    #[track_caller]
    pub fn replace_with<F: FnOnce(&mut T) -> T>(&self, make: F) -> T {
        let mut contents = self.borrow_mut();
        let value = make(&mut *contents);
        mem::replace(&mut *contents, value)
    }

    /// Exchanges the contents of two cells. Panics if either is borrowed.
    pub fn swap(&self, other: &Self) {
        mem::swap(&mut *self.borrow_mut(), &mut *other.borrow_mut())
    }
}

impl<T: Default> RefCell<T> {
    /// Moves the value out, leaving the default.
    pub fn take(&self) -> T {
        self.replace(T::default())
    }
}

impl<T: ?Sized> RefCell<T> {
    /// Borrows for reading. Panics if the cell is being written.
    #[track_caller]
    pub fn borrow(&self) -> Ref<'_, T> {
        match self.try_borrow() {
            Ok(contents) => contents,
            Err(error) => refuse(&error),
        }
    }

    /// Borrows for writing. Panics if the cell is borrowed.
    #[track_caller]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        match self.try_borrow_mut() {
            Ok(contents) => contents,
            Err(error) => refuse(&error),
        }
    }

    /// Borrows for reading, unless the cell is being written.
    pub fn try_borrow(&self) -> Result<Ref<'_, T>, BorrowError> {
        if !matches!(self.loans.get(), 0..isize::MAX) {
            return Err(BorrowError);
        }
        Ok(Ref::new(unsafe { &*self.value.get() }, Loan::new(&self.loans)))
    }

    /// Borrows for writing, unless the cell is borrowed.
    pub fn try_borrow_mut(&self) -> Result<RefMut<'_, T>, BorrowMutError> {
        if self.loans.get() != 0 {
            return Err(BorrowMutError);
        }
        Ok(RefMut::new(unsafe { &mut *self.value.get() }, Loan::new(&self.loans)))
    }

    /// Like `try_borrow`, without counting the borrow.
    pub unsafe fn try_borrow_unguarded(&self) -> Result<&T, BorrowError> {
        if self.loans.get() < 0 { Err(BorrowError) } else { Ok(unsafe { &*self.value.get() }) }
    }

    /// The address of the value.
    pub fn as_ptr(&self) -> *mut T {
        self.value.get()
    }

    /// The contents of a cell that is borrowed uniquely.
    pub fn get_mut(&mut self) -> &mut T {
        self.value.get_mut()
    }
}

#[track_caller]
#[cold]
fn refuse(error: &dyn fmt::Display) -> ! {
    panic!("{error}")
}

impl<T: Clone> Clone for RefCell<T> {
    #[track_caller]
    fn clone(&self) -> Self {
        RefCell::new(T::clone(&*self.borrow()))
    }
}

impl<T> From<T> for RefCell<T> {
    fn from(value: T) -> Self {
        RefCell::new(value)
    }
}

impl<T: ?Sized + PartialEq> PartialEq for RefCell<T> {
    fn eq(&self, other: &Self) -> bool {
        *self.borrow() == *other.borrow()
    }
}

impl<T: ?Sized + Eq> Eq for RefCell<T> {}

impl<T: ?Sized + PartialOrd> PartialOrd for RefCell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&*self.borrow(), &*other.borrow())
    }
}

impl<T: ?Sized + Ord> Ord for RefCell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&*self.borrow(), &*other.borrow())
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for RefCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.try_borrow() {
            Ok(value) => f.debug_struct("RefCell").field("value", &value).finish(),
            Err(_) => {
                f.debug_struct("RefCell").field("value", &format_args!("<borrowed>")).finish()
            }
        }
    }
}

/// A shared borrow of a `RefCell`, which lasts until this is dropped.
pub struct Ref<'b, T: ?Sized + 'b> {
    value: NonNull<T>,
    loan: Loan<'b, READ>,
}

impl<'b, T: ?Sized> Ref<'b, T> {
    fn new(value: &T, loan: Loan<'b, READ>) -> Self {
        Ref { value: NonNull::from(value), loan }
    }

    /// A second borrow of the same value.
    pub fn clone(this: &Self) -> Self {
        Ref { value: this.value, loan: this.loan.another() }
    }

    /// Narrows the borrow to a part of the value.
    pub fn map<U: ?Sized, F: FnOnce(&T) -> &U>(this: Self, part: F) -> Ref<'b, U> {
        Ref::new(part(unsafe { this.value.as_ref() }), this.loan)
    }

    /// Narrows the borrow to a part that may not be there.
    pub fn filter_map<U: ?Sized, F: FnOnce(&T) -> Option<&U>>(
        this: Self,
        part: F,
    ) -> Result<Ref<'b, U>, Self> {
        match part(unsafe { this.value.as_ref() }) {
            Some(part) => Ok(Ref::new(part, this.loan)),
            None => Err(this),
        }
    }

    /// Splits the borrow between two parts.
    pub fn map_split<U: ?Sized, V: ?Sized, F: FnOnce(&T) -> (&U, &V)>(
        this: Self,
        parts: F,
    ) -> (Ref<'b, U>, Ref<'b, V>) {
        let (first, second) = parts(unsafe { this.value.as_ref() });
        (Ref::new(first, this.loan.another()), Ref::new(second, this.loan))
    }
}

/// A unique borrow of a `RefCell`, which lasts until this is dropped.
pub struct RefMut<'b, T: ?Sized + 'b> {
    value: NonNull<T>,
    loan: Loan<'b, WRITE>,
    invariant: PhantomData<&'b mut T>,
}

impl<'b, T: ?Sized> RefMut<'b, T> {
    fn new(value: &mut T, loan: Loan<'b, WRITE>) -> Self {
        RefMut { value: NonNull::from(value), loan, invariant: PhantomData }
    }

    /// Narrows the borrow to a part of the value.
    pub fn map<U: ?Sized, F: FnOnce(&mut T) -> &mut U>(mut this: Self, part: F) -> RefMut<'b, U> {
        RefMut::new(part(unsafe { this.value.as_mut() }), this.loan)
    }

    /// Narrows the borrow to a part that may not be there.
    pub fn filter_map<U: ?Sized, F: FnOnce(&mut T) -> Option<&mut U>>(
        mut this: Self,
        part: F,
    ) -> Result<RefMut<'b, U>, Self> {
        match part(unsafe { this.value.as_mut() }) {
            Some(part) => Ok(RefMut::new(part, this.loan)),
            None => Err(this),
        }
    }

    /// Splits the borrow between two parts.
    pub fn map_split<U: ?Sized, V: ?Sized, F: FnOnce(&mut T) -> (&mut U, &mut V)>(
        mut this: Self,
        parts: F,
    ) -> (RefMut<'b, U>, RefMut<'b, V>) {
        let (left, right) = parts(unsafe { this.value.as_mut() });
        (RefMut::new(left, this.loan.another()), RefMut::new(right, this.loan))
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        unsafe { self.value.as_mut() }
    }
}

impl<'b, T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<Ref<'b, U>> for Ref<'b, T> {}
impl<'b, T: ?Sized + Unsize<U>, U: ?Sized> CoerceUnsized<RefMut<'b, U>> for RefMut<'b, T> {}
crate::boxed::format_like_target!(Ref<'_, T>: Debug, Display);
crate::boxed::format_like_target!(RefMut<'_, T>: Debug, Display);
