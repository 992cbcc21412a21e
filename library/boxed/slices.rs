//! `Box<[T]>` and `Box<str>`: a `Vec` or `String` that has given up its spare capacity.

use crate::borrow::Cow;
use crate::mem::MaybeUninit;
use crate::{slice, vec};

impl<T> Box<[T]> {
    /// Room for `len` elements.
    pub fn new_uninit_slice(len: usize) -> Box<[MaybeUninit<T>]> {
        let mut slots = Vec::with_capacity(len);
        unsafe { slots.set_len(len) };
        slots.into_boxed_slice()
    }

    /// Room for `len` elements, filled with zeros.
    pub fn new_zeroed_slice(len: usize) -> Box<[MaybeUninit<T>]> {
        let mut slots = Self::new_uninit_slice(len);
        unsafe { slots.as_mut_ptr().write_bytes(0, len) };
        slots
    }
}

impl<T> Box<[MaybeUninit<T>]> {
    /// Declares that every element has been written.
    pub unsafe fn assume_init(self) -> Box<[T]> {
        unsafe { Box::from_raw(Box::into_raw(self) as *mut [T]) }
    }
}

impl<T> From<Vec<T>> for Box<[T]> {
    fn from(elements: Vec<T>) -> Self {
        elements.into_boxed_slice()
    }
}

impl<T> From<Box<[T]>> for Vec<T> {
    fn from(elements: Box<[T]>) -> Self {
        elements.into_vec()
    }
}

impl<T: Clone> From<&[T]> for Box<[T]> {
    fn from(elements: &[T]) -> Self {
        elements.to_vec().into_boxed_slice()
    }
}

impl<T: Clone> From<&mut [T]> for Box<[T]> {
    fn from(elements: &mut [T]) -> Self {
        Self::from(&*elements)
    }
}

impl<T: Clone> From<Cow<'_, [T]>> for Box<[T]> {
    fn from(elements: Cow<'_, [T]>) -> Self {
        elements.into_owned().into_boxed_slice()
    }
}

impl<T, const N: usize> From<[T; N]> for Box<[T]> {
    fn from(elements: [T; N]) -> Self {
        Box::<[T; N]>::new(elements)
    }
}

impl<T, const N: usize> TryFrom<Box<[T]>> for Box<[T; N]> {
    type Error = Box<[T]>;

    fn try_from(elements: Box<[T]>) -> Result<Self, Box<[T]>> {
        if elements.len() != N {
            return Err(elements);
        }
        Ok(unsafe { Box::from_raw(Box::into_raw(elements) as *mut [T; N]) })
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for Box<[T; N]> {
    type Error = Vec<T>;

    fn try_from(elements: Vec<T>) -> Result<Self, Vec<T>> {
        if elements.len() != N {
            return Err(elements);
        }
        Self::try_from(elements.into_boxed_slice()).map_err(Vec::from)
    }
}

impl<T: Clone> Clone for Box<[T]> {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }

    fn clone_from(&mut self, source: &Self) {
        if self.len() == source.len() {
            self.iter_mut()
                .zip(source.iter())
                .for_each(|(target, element)| target.clone_from(element))
        } else {
            *self = source.clone()
        }
    }
}

impl<T> Default for Box<[T]> {
    fn default() -> Self {
        Vec::new().into_boxed_slice()
    }
}

impl<T> FromIterator<T> for Box<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Vec::from_iter(elements).into_boxed_slice()
    }
}

impl<T> IntoIterator for Box<[T]> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> vec::IntoIter<T> {
        self.into_vec().into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Box<[T]> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> slice::Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Box<[T]> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> slice::IterMut<'a, T> {
        self.iter_mut()
    }
}

impl From<String> for Box<str> {
    fn from(text: String) -> Self {
        text.into_boxed_str()
    }
}

impl From<Box<str>> for String {
    fn from(text: Box<str>) -> Self {
        text.into_string()
    }
}

impl From<&str> for Box<str> {
    fn from(text: &str) -> Self {
        String::from(text).into_boxed_str()
    }
}

impl From<&mut str> for Box<str> {
    fn from(text: &mut str) -> Self {
        Self::from(&*text)
    }
}

impl From<Cow<'_, str>> for Box<str> {
    fn from(text: Cow<'_, str>) -> Self {
        text.into_owned().into_boxed_str()
    }
}

impl From<Box<str>> for Box<[u8]> {
    fn from(text: Box<str>) -> Self {
        unsafe { Box::from_raw(Box::into_raw(text) as *mut [u8]) }
    }
}

impl Clone for Box<str> {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

impl Default for Box<str> {
    fn default() -> Self {
        Self::from("")
    }
}

impl<Piece> FromIterator<Piece> for Box<str>
where
    String: FromIterator<Piece>,
{
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        <String as FromIterator<Piece>>::from_iter(pieces).into_boxed_str()
    }
}
