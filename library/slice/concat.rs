//! Joining a slice of slices into a `Vec`, or a slice of strings into a `String`.

use crate::borrow::Borrow;

impl<T> [T] {
    /// The parts, end to end.
    pub fn concat<Item: ?Sized>(&self) -> <Self as Concat<Item>>::Output
    where
        Self: Concat<Item>,
    {
        <Self as Concat<Item>>::concatenated(self)
    }

    /// The parts, with a separator between each two.
    pub fn join<Separator>(&self, separator: Separator) -> <Self as Join<Separator>>::Output
    where
        Self: Join<Separator>,
    {
        <Self as Join<Separator>>::joined(self, separator)
    }

    /// The older name of `join`.
    pub fn connect<Separator>(&self, separator: Separator) -> <Self as Join<Separator>>::Output
    where
        Self: Join<Separator>,
    {
        self.join(separator)
    }

    /// `count` copies, end to end.
    pub fn repeat(&self, count: usize) -> Vec<T>
    where
        T: Copy,
    {
        let len = self.len().checked_mul(count).expect("capacity overflow");
        let mut repeated = Vec::with_capacity(len);
        while repeated.len() < len {
            unsafe { repeated.append_moved(self.as_ptr(), self.len()) }
        }
        repeated
    }
}

/// A slice that has `concat`.
#[unstable]
pub trait Concat<Item: ?Sized> {
    /// The type of the whole.
    type Output;

    /// The parts, end to end.
    fn concatenated(parts: &Self) -> Self::Output;
}

/// A slice that has `join`.
#[unstable]
pub trait Join<Separator> {
    /// The type of the whole.
    type Output;

    /// The parts with separators between.
    fn joined(parts: &Self, separator: Separator) -> Self::Output;
}

fn join<'a, T: Clone + 'a>(parts: impl Iterator<Item = &'a [T]>, separator: &[T]) -> Vec<T> {
    let mut whole = Vec::new();
    for (index, part) in parts.enumerate() {
        if index > 0 {
            whole.extend_from_slice(separator);
        }
        whole.extend_from_slice(part);
    }
    whole
}

impl<T: Clone, V: Borrow<[T]>> Join<&[T]> for [V] {
    type Output = Vec<T>;

    fn joined(parts: &[V], separator: &[T]) -> Vec<T> {
        join(parts.iter().map(<V as Borrow<[T]>>::borrow), separator)
    }
}

impl<T: Clone, V: Borrow<[T]>> Join<&T> for [V] {
    type Output = Vec<T>;

    fn joined(parts: &[V], separator: &T) -> Vec<T> {
        join(parts.iter().map(<V as Borrow<[T]>>::borrow), super::from_ref(separator))
    }
}

impl<S: Borrow<str>> Join<&str> for [S] {
    type Output = String;

    fn joined(parts: &[S], separator: &str) -> String {
        let parts = parts.iter().map(<S as Borrow<str>>::borrow).map(str::as_bytes);
        unsafe { String::from_utf8_unchecked(join(parts, separator.as_bytes())) }
    }
}

impl<T: Clone, V: Borrow<[T]>> Concat<T> for [V] {
    type Output = Vec<T>;

    fn concatenated(parts: &[V]) -> Vec<T> {
        join(parts.iter().map(<V as Borrow<[T]>>::borrow), &[])
    }
}

impl<S: Borrow<str>> Concat<str> for [S] {
    type Output = String;

    fn concatenated(parts: &[S]) -> String {
        <[S] as Join<&str>>::joined(parts, "")
    }
}
