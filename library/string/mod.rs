//! Growable text: a `Vec<u8>` that always holds UTF-8.

mod traits;

use crate::fmt::Display;

#[lang = "string"]
#[derive(Clone, Default)]
pub struct String {
    bytes: Vec<u8>,
}

impl String {
    #[inline]
    pub const fn new() -> String {
        String { bytes: Vec::new() }
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> String {
        String { bytes: Vec::with_capacity(capacity) }
    }

    #[inline]
    pub unsafe fn from_utf8_unchecked(bytes: Vec<u8>) -> String {
        String { bytes }
    }

    #[inline]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    #[inline]
    pub const fn as_str(&self) -> &str {
        unsafe { crate::str::from_utf8_unchecked(self.bytes.as_slice()) }
    }

    #[inline]
    pub const fn as_mut_str(&mut self) -> &mut str {
        unsafe { crate::str::from_utf8_unchecked_mut(self.bytes.as_mut_slice()) }
    }

    #[inline]
    pub const fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub const fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        unsafe { self.bytes.append_moved(text.as_ptr(), text.len()) }
    }

    #[inline]
    pub fn push(&mut self, c: char) {
        self.push_str(c.encode_utf8(&mut [0u8; 4]));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<char> {
        let last = self.as_str().chars().next_back()?;
        let len = self.len() - last.len_utf8();
        self.bytes.truncate(len);
        Some(last)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
    }
}

pub trait ToString {
    fn to_string(&self) -> String;
}

impl<T: Display + ?Sized> ToString for T {
    fn to_string(&self) -> String {
        format!("{}", self)
    }
}
