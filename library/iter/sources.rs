//! Functions that make an iterator from nothing but a value or a closure.

pub type Once<T> = crate::option::IntoIter<T>;

pub fn once<T>(value: T) -> Once<T> {
    Some(value).into_iter()
}

#[derive(Clone, Debug)]
pub struct Repeat<T>(T);

pub fn repeat<T: Clone>(value: T) -> Repeat<T> {
    Repeat(value)
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.0.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct FromFn<F>(F);

pub fn from_fn<T, F: FnMut() -> Option<T>>(f: F) -> FromFn<F> {
    FromFn(f)
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        (self.0)()
    }
}
