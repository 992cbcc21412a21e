//! Calls that give a future. In `F: AsyncFn(A) -> R`, the `R` is what the future gives in the end.
//!
//! Unlike the result of `Fn::call`, the future may borrow from what was called.

use crate::future::Future;

/// What can be called once, for a future.
#[lang = "async_fn_once"]
pub trait AsyncFnOnce<Args> {
    /// The future of a call by value.
    #[unstable]
    type CallOnceFuture: Future<Output = Self::Output>;

    /// What the future of any call gives.
    #[unstable]
    type Output;

    /// Calls it by value.
    #[unstable]
    fn async_call_once(self, args: Args) -> Self::CallOnceFuture;
}

/// What can be called for one future after another, each of which may change it.
#[lang = "async_fn_mut"]
pub trait AsyncFnMut<Args>: AsyncFnOnce<Args> {
    /// The future of a call through a reference that lasts for `'a`.
    #[unstable]
    type CallRefFuture<'a>: Future<Output = Self::Output>
    where
        Self: 'a;

    /// Calls it through a mutable reference.
    #[unstable]
    fn async_call_mut(&mut self, args: Args) -> Self::CallRefFuture<'_>;
}

/// What can be called for many futures at once.
#[lang = "async_fn"]
pub trait AsyncFn<Args>: AsyncFnMut<Args> {
    /// Calls it through a shared reference.
    #[unstable]
    fn async_call(&self, args: Args) -> Self::CallRefFuture<'_>;
}

impl<A, F: ?Sized + AsyncFn<A>> AsyncFnMut<A> for &F {
    type CallRefFuture<'a>
        = F::CallRefFuture<'a>
    where
        Self: 'a;

    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> {
        F::async_call(*self, args)
    }
}

impl<A, F: ?Sized + AsyncFnMut<A>> AsyncFnMut<A> for &mut F {
    type CallRefFuture<'a>
        = F::CallRefFuture<'a>
    where
        Self: 'a;

    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> {
        F::async_call_mut(*self, args)
    }
}

impl<A, F: ?Sized + AsyncFn<A>> AsyncFn<A> for &F {
    fn async_call(&self, args: A) -> Self::CallRefFuture<'_> {
        F::async_call(*self, args)
    }
}

impl<'a, A, F: ?Sized + AsyncFn<A>> AsyncFnOnce<A> for &'a F {
    type CallOnceFuture = F::CallRefFuture<'a>;
    type Output = F::Output;

    fn async_call_once(self, args: A) -> Self::CallOnceFuture {
        F::async_call(self, args)
    }
}

impl<'a, A, F: ?Sized + AsyncFnMut<A>> AsyncFnOnce<A> for &'a mut F {
    type CallOnceFuture = F::CallRefFuture<'a>;
    type Output = F::Output;

    fn async_call_once(self, args: A) -> Self::CallOnceFuture {
        F::async_call_mut(self, args)
    }
}

impl<A, F: AsyncFnOnce<A>> AsyncFnOnce<A> for Box<F> {
    type CallOnceFuture = F::CallOnceFuture;
    type Output = F::Output;

    fn async_call_once(self, args: A) -> Self::CallOnceFuture {
        F::async_call_once(*self, args)
    }
}

impl<A, F: AsyncFnMut<A>> AsyncFnMut<A> for Box<F> {
    type CallRefFuture<'a>
        = F::CallRefFuture<'a>
    where
        Self: 'a;

    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> {
        F::async_call_mut(self, args)
    }
}

impl<A, F: AsyncFn<A>> AsyncFn<A> for Box<F> {
    fn async_call(&self, args: A) -> Self::CallRefFuture<'_> {
        F::async_call(self, args)
    }
}
