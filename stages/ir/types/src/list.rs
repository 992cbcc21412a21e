//! An interned list, so that a type with any number of parts is still `Copy`.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use base::intern::Internable;
use base::{Few, Interned};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent, bound(deserialize = "T: ListElement + DeserializeOwned"))]
pub struct List<T: 'static>(Interned<Elements<T>>);

#[doc(hidden)]
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Elements<T>(Vec<T>);

/// A type whose lists can be interned. Implement it with [`list_element!`](crate::list_element).
pub trait ListElement: Copy + Eq + std::hash::Hash + Sync + 'static {
    fn list_interner() -> &'static base::intern::Interner<Elements<Self>>;
}

/// Gives each of the listed types an interner for its lists.
#[macro_export]
macro_rules! list_element {
    ($($ty:ty),*) => {$(
        impl $crate::list::ListElement for $ty {
            fn list_interner() -> &'static base::intern::Interner<$crate::list::Elements<Self>> {
                base::interner!($crate::list::Elements<$ty>)
            }
        }
    )*};
}

impl<T> Borrow<[T]> for Elements<T> {
    fn borrow(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy> From<&[T]> for Elements<T> {
    fn from(elements: &[T]) -> Self {
        Elements(elements.to_vec())
    }
}

impl<T: ListElement> Internable for Elements<T> {
    fn interner() -> &'static base::intern::Interner<Self> {
        T::list_interner()
    }
}

impl<T: ListElement> List<T> {
    pub fn new(elements: impl IntoIterator<Item = T>) -> List<T> {
        let elements: Few<T> = elements.into_iter().collect();
        List(Interned::copy_of(elements.as_slice()))
    }

    pub fn empty() -> List<T> {
        List::new([])
    }

    pub fn as_slice(self) -> &'static [T] {
        &self.0.get().0
    }

    /// The elements, by value.
    pub fn iter(self) -> std::iter::Copied<std::slice::Iter<'static, T>> {
        self.as_slice().iter().copied()
    }
}

impl<T: ListElement> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> List<T> {
        List::new(elements)
    }
}

impl<T: ListElement> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0.get().0
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
