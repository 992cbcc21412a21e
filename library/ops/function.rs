//! The call operator. `F: Fn(A, B) -> R` is sugar for `F: Fn<(A, B), Output = R>`.

/// What can be called once.
#[lang = "fn_once"]
pub trait FnOnce<Args> {
    /// What a call returns.
    type Output;

    /// Calls it by value.
    #[unstable]
    fn call_once(self, args: Args) -> Self::Output;
}

/// What can be called repeatedly, and may change itself.
#[lang = "fn_mut"]
pub trait FnMut<Args>: FnOnce<Args> {
    /// Calls it through a mutable reference.
    #[unstable]
    fn call_mut(&mut self, args: Args) -> Self::Output;
}

/// What can be called while it is shared.
#[lang = "fn"]
pub trait Fn<Args>: FnMut<Args> {
    /// Calls it through a shared reference.
    #[unstable]
    fn call(&self, args: Args) -> Self::Output;
}

impl<A, F: ?Sized + Fn<A>> Fn<A> for &F {
    fn call(&self, args: A) -> F::Output {
        F::call(&**self, args)
    }
}

impl<A, F: ?Sized + Fn<A>> FnMut<A> for &F {
    fn call_mut(&mut self, args: A) -> F::Output {
        F::call(&**self, args)
    }
}

impl<A, F: ?Sized + Fn<A>> FnOnce<A> for &F {
    type Output = F::Output;

    fn call_once(self, args: A) -> F::Output {
        F::call(self, args)
    }
}

impl<A, F: ?Sized + FnMut<A>> FnMut<A> for &mut F {
    fn call_mut(&mut self, args: A) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

impl<A, F: ?Sized + FnMut<A>> FnOnce<A> for &mut F {
    type Output = F::Output;

    fn call_once(self, args: A) -> F::Output {
        F::call_mut(self, args)
    }
}
