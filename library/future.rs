//! Values that are not ready yet.
//!
//! A future is a state machine that does a little more each time it is polled. The compiler writes
//! one for each `async` body. Those here are written by hand.

use crate::fmt;
use crate::marker::PhantomData;
use crate::ops::DerefMut;
use crate::pin::Pin;
use crate::task::{Context, Poll};

/// Work that gives a value in the end, and makes progress only when it is asked to.
#[lang = "future_trait"]
#[must_use]
pub trait Future {
    /// What it gives.
    type Output;

    /// Does what can be done now. After `Pending`, the context's waker says when to ask again.
    #[lang = "poll"]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output>;
}

macro_rules! poll_through {
    ($Pointer:ty) => {
        impl<F: ?Sized + Future + Unpin> Future for $Pointer {
            type Output = F::Output;

            fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
                F::poll(Pin::new(&mut **self), context)
            }
        }
    };
}

poll_through!(&mut F);
poll_through!(Box<F>);

impl<Ptr: DerefMut<Target: Future>> Future for Pin<Ptr> {
    type Output = <Ptr::Target as Future>::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        <Ptr::Target as Future>::poll(self.as_deref_mut(), context)
    }
}

/// What can become a future.
pub trait IntoFuture {
    /// What the future gives.
    type Output;

    /// The future that it becomes.
    type IntoFuture: Future<Output = Self::Output>;

    /// Makes the future.
    #[lang = "into_future"]
    fn into_future(self) -> Self::IntoFuture;
}

impl<F: Future> IntoFuture for F {
    type Output = <F as Future>::Output;
    type IntoFuture = F;

    fn into_future(self) -> F {
        self
    }
}

/// Made by `ready`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ready<T>(Option<T>);

/// A future that gives `value` at once.
pub fn ready<T>(value: T) -> Ready<T> {
    Ready(Some(value))
}

impl<T> Ready<T> {
    /// The value, which must not have been given yet.
    pub fn into_inner(self) -> T {
        self.0.expect("Called `into_inner()` on `Ready` after completion")
    }
}

impl<T> Unpin for Ready<T> {}

impl<T> Future for Ready<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        Poll::Ready(self.0.take().expect("`Ready` polled after completion"))
    }
}

/// Made by `pending`.
#[must_use]
pub struct Pending<T>(PhantomData<fn() -> T>);

/// A future that never ends.
pub fn pending<T>() -> Pending<T> {
    Pending(PhantomData)
}

impl<T> Future for Pending<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        Poll::Pending
    }
}

impl<T> Clone for Pending<T> {
    fn clone(&self) -> Self {
        pending()
    }
}

impl<T> fmt::Debug for Pending<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pending")
    }
}

/// Made by `poll_fn`.
#[must_use]
pub struct PollFn<F>(F);

/// A future that calls `poll` each time it is polled.
pub fn poll_fn<T, F: FnMut(&mut Context<'_>) -> Poll<T>>(poll: F) -> PollFn<F> {
    PollFn(poll)
}

impl<T, F: FnMut(&mut Context<'_>) -> Poll<T>> Future for PollFn<F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        // The closure is called where it lies, and never moved.
        (unsafe { self.get_unchecked_mut() }.0)(context)
    }
}

impl<F> fmt::Debug for PollFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PollFn")
    }
}
