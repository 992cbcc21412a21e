//! The `?` operator. `value?` means:
//!
//! ```text
//! match Try::branch(value) {
//!     Continue(output) => output,
//!     Break(residual) => return FromResidual::from_residual(residual),
//! }
//! ```

use crate::convert::Infallible;

/// A type that `?` can be applied to.
#[unstable]
pub trait Try: FromResidual<<Self as Try>::Residual> {
    /// The value of `?` on success.
    type Output;

    /// What is left of `Self` when success is ruled out.
    type Residual;

    /// Wraps a success.
    fn from_output(output: Self::Output) -> Self;

    /// Decides whether to go on or to return.
    #[lang = "branch"]
    fn branch(self) -> ControlFlow<Self::Residual, Self::Output>;
}

/// A type that a function may return when `?` meets the failure `R`.
#[unstable]
pub trait FromResidual<R> {
    /// Wraps that failure.
    #[lang = "from_residual"]
    fn from_residual(residual: R) -> Self;
}

/// Whether to go on or to stop early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ControlFlow<B, C = ()> {
    #[lang = "Continue"]
    Continue(C),
    #[lang = "Break"]
    Break(B),
}

impl<B, C> ControlFlow<B, C> {
    /// Whether it says to stop.
    pub const fn is_break(&self) -> bool {
        matches!(self, ControlFlow::Break(_))
    }

    /// Whether it says to go on.
    pub const fn is_continue(&self) -> bool {
        matches!(self, ControlFlow::Continue(_))
    }

    /// Changes what a `Break` holds.
    pub fn map_break<T, F: FnOnce(B) -> T>(self, f: F) -> ControlFlow<T, C> {
        match self {
            ControlFlow::Continue(value) => ControlFlow::Continue(value),
            ControlFlow::Break(value) => ControlFlow::Break(f(value)),
        }
    }

    /// Changes what a `Continue` holds.
    pub fn map_continue<T, F: FnOnce(C) -> T>(self, f: F) -> ControlFlow<B, T> {
        ControlFlow::Continue(f(self?))
    }

    /// What a `Break` holds.
    pub fn break_value(self) -> Option<B> {
        match self {
            ControlFlow::Continue(_) => None,
            ControlFlow::Break(value) => Some(value),
        }
    }

    /// What a `Continue` holds.
    pub fn continue_value(self) -> Option<C> {
        match self {
            ControlFlow::Continue(value) => Some(value),
            ControlFlow::Break(_) => None,
        }
    }
}

impl<B, C> Try for ControlFlow<B, C> {
    type Output = C;
    type Residual = ControlFlow<B, Infallible>;

    fn from_output(output: C) -> Self {
        ControlFlow::Continue(output)
    }

    fn branch(self) -> ControlFlow<ControlFlow<B, Infallible>, C> {
        match self {
            ControlFlow::Continue(value) => ControlFlow::Continue(value),
            ControlFlow::Break(value) => ControlFlow::Break(ControlFlow::Break(value)),
        }
    }
}

impl<B, C> FromResidual<ControlFlow<B, Infallible>> for ControlFlow<B, C> {
    fn from_residual(residual: ControlFlow<B, Infallible>) -> Self {
        match residual {
            ControlFlow::Continue(never) => match never {},
            ControlFlow::Break(value) => ControlFlow::Break(value),
        }
    }
}
