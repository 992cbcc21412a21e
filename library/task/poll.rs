//! The answer that a future gives, and how `?` reaches an error inside it.

use crate::convert::Infallible;
use crate::ops::{ControlFlow, FromResidual, Try};

/// A value, or word that it is not ready yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub enum Poll<T> {
    #[lang = "Ready"]
    Ready(T),
    #[lang = "Pending"]
    Pending,
}

/// The value of a `Poll`. If there is none, the function returns `Pending`.
#[pub_macro]
macro_rules! ready {
    ($poll:expr) => {
        match $poll {
            $crate::task::Poll::Ready(value) => value,
            $crate::task::Poll::Pending => return $crate::task::Poll::Pending,
        }
    };
}

pub use ready;

impl<T> Poll<T> {
    /// Changes the value, if there is one.
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Poll<U> {
        Poll::Ready(f(ready!(self)))
    }

    /// Whether there is a value.
    pub const fn is_ready(&self) -> bool {
        matches!(self, Poll::Ready(_))
    }

    /// Whether there is none yet.
    pub const fn is_pending(&self) -> bool {
        !self.is_ready()
    }
}

impl<T> From<T> for Poll<T> {
    fn from(value: T) -> Poll<T> {
        Poll::Ready(value)
    }
}

impl<T, E> Poll<Result<T, E>> {
    /// Changes a success.
    pub fn map_ok<U, F: FnOnce(T) -> U>(self, f: F) -> Poll<Result<U, E>> {
        self.map(|result| result.map(f))
    }

    /// Changes an error.
    pub fn map_err<U, F: FnOnce(E) -> U>(self, f: F) -> Poll<Result<T, U>> {
        self.map(|result| result.map_err(f))
    }
}

impl<T, E> Poll<Option<Result<T, E>>> {
    /// Changes a success.
    pub fn map_ok<U, F: FnOnce(T) -> U>(self, f: F) -> Poll<Option<Result<U, E>>> {
        self.map(|item| Some(item?.map(f)))
    }

    /// Changes an error.
    pub fn map_err<U, F: FnOnce(E) -> U>(self, f: F) -> Poll<Option<Result<T, U>>> {
        self.map(|item| Some(item?.map_err(f)))
    }
}

/// `?` takes the error out, and leaves `Pending` in.
impl<T, E> Try for Poll<Result<T, E>> {
    type Output = Poll<T>;
    type Residual = Result<Infallible, E>;

    fn from_output(output: Poll<T>) -> Self {
        output.map(Ok)
    }

    fn branch(self) -> ControlFlow<Result<Infallible, E>, Poll<T>> {
        match self {
            Poll::Ready(result) => result.map(Poll::Ready).branch(),
            Poll::Pending => ControlFlow::Continue(Poll::Pending),
        }
    }
}

impl<T, E> Try for Poll<Option<Result<T, E>>> {
    type Output = Poll<Option<T>>;
    type Residual = Result<Infallible, E>;

    fn from_output(output: Poll<Option<T>>) -> Self {
        output.map(|item| item.map(Ok))
    }

    fn branch(self) -> ControlFlow<Result<Infallible, E>, Poll<Option<T>>> {
        self.map(|item| item.transpose()).branch()
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Poll<Result<T, F>> {
    fn from_residual(residual: Result<Infallible, E>) -> Self {
        Poll::Ready(Result::from_residual(residual))
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Poll<Option<Result<T, F>>> {
    fn from_residual(residual: Result<Infallible, E>) -> Self {
        Poll::Ready(Some(Result::from_residual(residual)))
    }
}
