//! Conversions between types. Implement `From` or `TryFrom`; the `Into` forms follow.

use crate::fmt;

/// Returns its argument.
pub const fn identity<T>(value: T) -> T {
    value
}

/// A cheap view of a value as a `T`.
pub trait AsRef<T: ?Sized> {
    /// Borrows it as a `T`.
    fn as_ref(&self) -> &T;
}

/// As `AsRef`, but mutable.
pub trait AsMut<T: ?Sized> {
    /// Borrows it as a `T`, for writing.
    fn as_mut(&mut self) -> &mut T;
}

/// A conversion that cannot fail.
pub trait From<T>: Sized {
    /// Converts `value`.
    fn from(value: T) -> Self;
}

/// `From`, seen from the source.
pub trait Into<T>: Sized {
    /// Converts it.
    fn into(self) -> T;
}

/// A conversion that can fail.
pub trait TryFrom<T>: Sized {
    /// Why it failed.
    type Error;

    /// Tries to convert `value`.
    fn try_from(value: T) -> Result<Self, Self::Error>;
}

/// `TryFrom`, seen from the source.
pub trait TryInto<T>: Sized {
    /// Why it failed.
    type Error;

    /// Tries to convert it.
    fn try_into(self) -> Result<T, Self::Error>;
}

impl<T: ?Sized + AsRef<U>, U: ?Sized> AsRef<U> for &T {
    fn as_ref(&self) -> &U {
        T::as_ref(&**self)
    }
}

impl<T: ?Sized + AsRef<U>, U: ?Sized> AsRef<U> for &mut T {
    fn as_ref(&self) -> &U {
        T::as_ref(&**self)
    }
}

impl<T: ?Sized + AsMut<U>, U: ?Sized> AsMut<U> for &mut T {
    fn as_mut(&mut self) -> &mut U {
        T::as_mut(&mut **self)
    }
}

impl<T> From<T> for T {
    fn from(value: T) -> T {
        value
    }
}

impl<T, U: From<T>> Into<U> for T {
    fn into(self) -> U {
        U::from(self)
    }
}

impl<T, U: Into<T>> TryFrom<U> for T {
    type Error = Infallible;

    fn try_from(value: U) -> Result<T, Infallible> {
        Ok(U::into(value))
    }
}

impl<T, U: TryFrom<T>> TryInto<U> for T {
    type Error = U::Error;

    fn try_into(self) -> Result<U, U::Error> {
        U::try_from(self)
    }
}

/// The error that cannot happen: it has no values.
#[derive(Copy, PartialOrd, Ord, Hash)]
pub enum Infallible {}

impl Clone for Infallible {
    #[inline]
    fn clone(&self) -> Self {
        match *self {}
    }
}

impl PartialEq for Infallible {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        match *self {}
    }
}

impl Eq for Infallible {}

impl crate::error::Error for Infallible {}

impl fmt::Debug for Infallible {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl fmt::Display for Infallible {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
