//! Success or failure, as a value.

use crate::convert::Infallible;
use crate::fmt::Debug;
use crate::iter::wrapper::{iterators_over_one, same_as_its_field};
use crate::ops::{ControlFlow, Deref, DerefMut, FromResidual, Try};

/// `Ok` with a value, or `Err` with a reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
#[must_use]
pub enum Result<T, E> {
    Ok(T),
    Err(E),
}

impl<T, E> Result<T, E> {
    /// Whether it is a success.
    pub const fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }

    /// Whether it is an error.
    pub const fn is_err(&self) -> bool {
        !self.is_ok()
    }

    /// Whether it is a success that `f` accepts.
    pub fn is_ok_and<F: FnOnce(T) -> bool>(self, f: F) -> bool {
        self.ok().is_some_and(f)
    }

    /// The success, if any.
    pub fn ok(self) -> Option<T> {
        match self {
            Ok(value) => Some(value),
            Err(_) => None,
        }
    }

    /// The error, if any.
    pub fn err(self) -> Option<E> {
        match self {
            Ok(_) => None,
            Err(error) => Some(error),
        }
    }

    /// Borrows whichever it holds.
    pub const fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    /// Borrows whichever it holds, for writing.
    pub const fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    /// Passes the success through `f`.
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Result<U, E> {
        match self {
            Ok(value) => Ok(f(value)),
            Err(error) => Err(error),
        }
    }

    /// Passes the error through `f`.
    pub fn map_err<F, O: FnOnce(E) -> F>(self, f: O) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(f(error)),
        }
    }

    /// `map`, then `unwrap_or`.
    pub fn map_or<U, F: FnOnce(T) -> U>(self, default: U, f: F) -> U {
        self.ok().map_or(default, f)
    }

    /// `map`, then `unwrap_or_else`.
    pub fn map_or_else<U, D: FnOnce(E) -> U, F: FnOnce(T) -> U>(self, default: D, f: F) -> U {
        self.map(f).unwrap_or_else(default)
    }

    /// `other`, if this is a success.
    pub fn and<U>(self, other: Result<U, E>) -> Result<U, E> {
        self.and_then(|_| other)
    }

    /// Passes the success to a step that may fail too.
    pub fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, f: F) -> Result<U, E> {
        match self {
            Ok(value) => f(value),
            Err(error) => Err(error),
        }
    }

    /// This if it is a success, or else `other`.
    pub fn or<F>(self, other: Result<T, F>) -> Result<T, F> {
        self.or_else(|_| other)
    }

    /// Passes the error to a step that may recover.
    pub fn or_else<F, O: FnOnce(E) -> Result<T, F>>(self, f: O) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => f(error),
        }
    }

    /// The success, or `default`.
    pub fn unwrap_or(self, default: T) -> T {
        self.ok().unwrap_or(default)
    }

    /// The success, or what `f` makes of the error.
    pub fn unwrap_or_else<F: FnOnce(E) -> T>(self, f: F) -> T {
        match self {
            Ok(value) => value,
            Err(error) => f(error),
        }
    }

    /// The success, or its type's default.
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.ok().unwrap_or_default()
    }

    /// The success, or a panic with `message` and the error.
    #[track_caller]
    pub fn expect(self, message: &str) -> T
    where
        E: Debug,
    {
        match self {
            Ok(value) => value,
            Err(error) => unwrap_failed(message, &error),
        }
    }

    /// The success, or a panic that shows the error.
    #[track_caller]
    pub fn unwrap(self) -> T
    where
        E: Debug,
    {
        self.expect("called `Result::unwrap()` on an `Err` value")
    }

    /// The error, or a panic with `message` and the success.
    #[track_caller]
    pub fn expect_err(self, message: &str) -> E
    where
        T: Debug,
    {
        match self {
            Ok(value) => unwrap_failed(message, &value),
            Err(error) => error,
        }
    }

    /// The error, or a panic that shows the success.
    #[track_caller]
    pub fn unwrap_err(self) -> E
    where
        T: Debug,
    {
        self.expect_err("called `Result::unwrap_err()` on an `Ok` value")
    }

    /// Yields a reference to the success, if any.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.as_ref().ok().into_iter())
    }

    /// Yields the success, if any, to be changed.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(self.as_mut().ok().into_iter())
    }

    /// Whether it is an error that `f` accepts.
    pub fn is_err_and<F: FnOnce(E) -> bool>(self, f: F) -> bool {
        self.err().is_some_and(f)
    }

    /// Shows the success, if any, to `f`.
    pub fn inspect<F: FnOnce(&T)>(self, f: F) -> Self {
        if let Ok(value) = &self {
            f(value);
        }
        self
    }

    /// Shows the error, if any, to `f`.
    pub fn inspect_err<F: FnOnce(&E)>(self, f: F) -> Self {
        if let Err(error) = &self {
            f(error);
        }
        self
    }

    /// Borrows what the success points to, or the error.
    pub fn as_deref(&self) -> Result<&T::Target, &E>
    where
        T: Deref,
    {
        self.as_ref().map(T::deref)
    }

    /// As `as_deref`, but mutable.
    pub fn as_deref_mut(&mut self) -> Result<&mut T::Target, &mut E>
    where
        T: DerefMut,
    {
        self.as_mut().map(T::deref_mut)
    }

    /// The success, which the caller knows it is.
    pub unsafe fn unwrap_unchecked(self) -> T {
        unsafe { self.ok().unwrap_unchecked() }
    }

    /// The error, which the caller knows it is.
    pub unsafe fn unwrap_err_unchecked(self) -> E {
        unsafe { self.err().unwrap_unchecked() }
    }
}

macro_rules! of_reference {
    ($Reference:ty) => {
        impl<T, E> Result<$Reference, E> {
            /// A copy of what the success points to.
            pub const fn copied(self) -> Result<T, E>
            where
                T: Copy,
            {
                self.map(|value| *value)
            }

            /// A clone of what the success points to.
            pub fn cloned(self) -> Result<T, E>
            where
                T: Clone,
            {
                self.map(|value| T::clone(value))
            }
        }
    };
}

of_reference!(&T);
of_reference!(&mut T);

impl<T, E> Result<Option<T>, E> {
    /// Moves the `Option` to the outside.
    pub const fn transpose(self) -> Option<Result<T, E>> {
        match self {
            Ok(Some(value)) => Some(Ok(value)),
            Ok(None) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<T, E> Result<Result<T, E>, E> {
    /// The inner result, or the outer error.
    pub const fn flatten(self) -> Result<T, E> {
        self?
    }
}

/// Yields the value of an `Ok`, and nothing for an `Err`.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(crate::option::IntoIter<T>);

same_as_its_field!([T] IntoIter<T> => T);
iterators_over_one!();

impl<'a, T, E> IntoIterator for &'a Result<T, E> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T, E> IntoIterator for &'a mut Result<T, E> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

#[track_caller]
fn unwrap_failed(message: &str, found: &dyn Debug) -> ! {
    panic!("{}: {:?}", message, found)
}

impl<T, E> IntoIterator for Result<T, E> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.ok().into_iter())
    }
}

impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = Result<Infallible, E>;

    fn from_output(output: T) -> Self {
        Ok(output)
    }

    fn branch(self) -> ControlFlow<Result<Infallible, E>, T> {
        match self {
            Ok(value) => ControlFlow::Continue(value),
            Err(error) => ControlFlow::Break(Err(error)),
        }
    }
}

/// This is where `?` converts the error.
impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Result<T, F> {
    fn from_residual(residual: Result<Infallible, E>) -> Self {
        match residual {
            Ok(never) => match never {},
            Err(error) => Err(F::from(error)),
        }
    }
}
