//! A value that may be absent.

use crate::convert::Infallible;
use crate::mem;
use crate::ops::{ControlFlow, Deref, DerefMut, FromResidual, Try};

/// `Some` value, or `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Option<T> {
    #[lang = "None"]
    None,
    #[lang = "Some"]
    Some(T),
}

impl<T> Option<T> {
    /// Whether there is a value.
    pub const fn is_some(&self) -> bool {
        matches!(self, Some(_))
    }

    /// Whether there is no value.
    pub const fn is_none(&self) -> bool {
        !self.is_some()
    }

    /// Whether there is a value that `f` accepts.
    pub fn is_some_and(self, f: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, f)
    }

    /// Whether there is no value that `f` refuses.
    pub fn is_none_or(self, f: impl FnOnce(T) -> bool) -> bool {
        self.map_or(true, f)
    }

    /// Borrows the value.
    pub const fn as_ref(&self) -> Option<&T> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }

    /// Borrows the value for writing.
    pub const fn as_mut(&mut self) -> Option<&mut T> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }

    /// Borrows what the value points to.
    pub fn as_deref(&self) -> Option<&T::Target>
    where
        T: Deref,
    {
        Some(T::deref(self.as_ref()?))
    }

    /// As `as_deref`, but mutable.
    pub fn as_deref_mut(&mut self) -> Option<&mut T::Target>
    where
        T: DerefMut,
    {
        Some(T::deref_mut(self.as_mut()?))
    }

    /// The value, or a panic with `message`.
    #[track_caller]
    pub const fn expect(self, message: &str) -> T {
        match self {
            Some(value) => value,
            None => crate::panicking::panic_with_copy(message),
        }
    }

    /// The value, or a panic.
    #[track_caller]
    pub const fn unwrap(self) -> T {
        match self {
            Some(value) => value,
            None => crate::panicking::panic("called `Option::unwrap()` on a `None` value"),
        }
    }

    /// The value, or `default`.
    pub fn unwrap_or(self, default: T) -> T {
        match self {
            Some(value) => value,
            None => default,
        }
    }

    /// The value, or what `f` returns.
    pub fn unwrap_or_else<F: FnOnce() -> T>(self, f: F) -> T {
        match self {
            Some(value) => value,
            None => f(),
        }
    }

    /// The value, or its type's default.
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.unwrap_or_else(T::default)
    }

    /// Passes the value through `f`.
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Option<U> {
        match self {
            Some(value) => Some(f(value)),
            None => None,
        }
    }

    /// `map`, then `unwrap_or`.
    pub fn map_or<U, F: FnOnce(T) -> U>(self, default: U, f: F) -> U {
        match self {
            Some(value) => f(value),
            None => default,
        }
    }

    /// `map`, then `unwrap_or_else`.
    pub fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, default: D, f: F) -> U {
        match self {
            Some(value) => f(value),
            None => default(),
        }
    }

    /// Turns `None` into an error.
    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        match self {
            Some(value) => Ok(value),
            None => Err(error),
        }
    }

    /// As `ok_or`, but makes the error only if it is needed.
    pub fn ok_or_else<E, F: FnOnce() -> E>(self, error: F) -> Result<T, E> {
        match self {
            Some(value) => Ok(value),
            None => Err(error()),
        }
    }

    /// `other`, if this is present.
    pub fn and<U>(self, other: Option<U>) -> Option<U> {
        if self.is_some() { other } else { None }
    }

    /// Passes the value to a step that may give `None` too.
    pub fn and_then<U, F: FnOnce(T) -> Option<U>>(self, f: F) -> Option<U> {
        match self {
            Some(value) => f(value),
            None => None,
        }
    }

    /// Keeps the value only if `keep` accepts it.
    pub fn filter<P: FnOnce(&T) -> bool>(self, keep: P) -> Self {
        let value = self?;
        if keep(&value) { Some(value) } else { None }
    }

    /// This if it is present, or else `other`.
    pub fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    /// This if it is present, or else what `f` returns.
    pub fn or_else<F: FnOnce() -> Self>(self, f: F) -> Self {
        if self.is_some() { self } else { f() }
    }

    /// Both values, if both are present.
    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }

    /// Puts `value` there, and lends it out.
    pub fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        self.as_mut().unwrap()
    }

    /// The value, after putting one there if it was absent.
    pub fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(|| value)
    }

    /// As `get_or_insert`, but makes the value only if it is needed.
    pub fn get_or_insert_with<F: FnOnce() -> T>(&mut self, f: F) -> &mut T {
        if self.is_none() {
            *self = Some(f());
        }
        self.as_mut().unwrap()
    }

    /// Moves the value out, and leaves `None`.
    pub const fn take(&mut self) -> Self {
        mem::replace(self, None)
    }

    /// Puts `value` there, and returns what was.
    pub const fn replace(&mut self, value: T) -> Self {
        mem::replace(self, Some(value))
    }

    /// Shows the value, if any, to `f`.
    pub fn inspect<F: FnOnce(&T)>(self, f: F) -> Self {
        if let Some(value) = &self {
            f(value);
        }
        self
    }

    /// Whichever is present, if exactly one is.
    pub fn xor(self, other: Self) -> Self {
        match (self, other) {
            (only, None) | (None, only) => only,
            _ => None,
        }
    }

    /// The value, which the caller knows is present.
    pub const unsafe fn unwrap_unchecked(self) -> T {
        match self {
            Some(value) => value,
            None => unsafe { crate::hint::unreachable_unchecked() },
        }
    }

    /// The value, after putting the default there if it was absent.
    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }

    /// Takes the value out if `wanted` accepts it.
    pub fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, wanted: P) -> Self {
        if self.as_mut().is_some_and(wanted) { self.take() } else { None }
    }

    /// A slice of one element or none.
    pub const fn as_slice(&self) -> &[T] {
        match self {
            Some(value) => crate::slice::from_ref(value),
            None => &[],
        }
    }

    /// A mutable slice of one element or none.
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        match self {
            Some(value) => crate::slice::from_mut(value),
            None => &mut [],
        }
    }

    /// Yields a reference to the value, if any.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.as_ref().into_iter())
    }

    /// As `iter`, but mutable.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(self.as_mut().into_iter())
    }
}

impl<T> Option<&T> {
    /// A copy of what is pointed to.
    pub const fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        match self {
            Some(value) => Some(*value),
            None => None,
        }
    }

    /// A clone of what is pointed to.
    pub fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

impl<T> Option<&mut T> {
    /// A copy of what is pointed to.
    pub const fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        if let Some(value) = self { Some(*value) } else { None }
    }

    /// A clone of what is pointed to.
    pub fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        Some(T::clone(self?))
    }
}

impl<A, B> Option<(A, B)> {
    /// The inverse of `zip`.
    pub fn unzip(self) -> (Option<A>, Option<B>) {
        match self {
            Some((a, b)) => (Some(a), Some(b)),
            None => (None, None),
        }
    }
}

impl<T> Option<Option<T>> {
    /// Removes one layer.
    pub const fn flatten(self) -> Option<T> {
        if let Some(inner) = self { inner } else { None }
    }
}

impl<T, E> Option<Result<T, E>> {
    /// Moves the `Result` to the outside.
    pub const fn transpose(self) -> Result<Option<T>, E> {
        match self {
            Some(Ok(value)) => Ok(Some(value)),
            Some(Err(error)) => Err(error),
            None => Ok(None),
        }
    }
}

impl<T> Default for Option<T> {
    fn default() -> Self {
        None
    }
}

impl<T> From<T> for Option<T> {
    fn from(value: T) -> Self {
        Some(value)
    }
}

impl<T> Try for Option<T> {
    type Output = T;
    type Residual = Option<Infallible>;

    fn from_output(output: T) -> Self {
        Some(output)
    }

    fn branch(self) -> ControlFlow<Option<Infallible>, T> {
        match self {
            Some(value) => ControlFlow::Continue(value),
            None => ControlFlow::Break(None),
        }
    }
}

impl<T> FromResidual<Option<Infallible>> for Option<T> {
    fn from_residual(_: Option<Infallible>) -> Self {
        None
    }
}

/// Yields one item or none.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(Option<T>);

crate::iter::wrapper::iterators_over_one!();

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.take()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.is_some() as usize;
        (len, Some(len))
    }

    fn __has_true_hint(&self) -> bool {
        true
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

impl<T> IntoIterator for Option<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

impl<'a, T> IntoIterator for &'a Option<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Option<T> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

impl<T> crate::iter::FusedIterator for IntoIter<T> {}

impl<'a, T> From<&'a Option<T>> for Option<&'a T> {
    fn from(option: &'a Option<T>) -> Self {
        option.as_ref()
    }
}

impl<'a, T> From<&'a mut Option<T>> for Option<&'a mut T> {
    fn from(option: &'a mut Option<T>) -> Self {
        option.as_mut()
    }
}
