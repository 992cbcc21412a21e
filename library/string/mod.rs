//! Growable text: a `Vec<u8>` that always holds UTF-8.

mod convert;
mod edit;
mod traits;

pub use self::convert::{FromUtf8Error, FromUtf16Error};
pub use self::edit::Drain;
use crate::fmt::Display;
use crate::vec::TryReserveError;
use crate::{any, ptr};

/// The error of parsing a `String`, which cannot fail.
pub type ParseError = crate::convert::Infallible;

/// Text on the heap, with room for more.
#[lang = "string"]
#[derive(Default)]
pub struct String {
    bytes: Vec<u8>,
}

impl String {
    /// Empty, and without an allocation.
    #[inline]
    pub const fn new() -> String {
        String { bytes: Vec::new() }
    }

    /// Empty, with room for `capacity` bytes.
    #[inline]
    pub fn with_capacity(capacity: usize) -> String {
        String { bytes: Vec::with_capacity(capacity) }
    }

    /// Takes over bytes that the caller knows are UTF-8.
    #[inline]
    pub unsafe fn from_utf8_unchecked(bytes: Vec<u8>) -> String {
        String { bytes }
    }

    /// The same allocation, as bytes.
    #[inline]
    pub const fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// All the text.
    #[inline]
    pub const fn as_str(&self) -> &str {
        unsafe { crate::str::from_utf8_unchecked(self.bytes.as_slice()) }
    }

    /// All the text, for writing.
    #[inline]
    pub const fn as_mut_str(&mut self) -> &mut str {
        unsafe { crate::str::from_utf8_unchecked_mut(self.bytes.as_mut_slice()) }
    }

    /// The length in bytes.
    #[inline]
    pub const fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether there is no text.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// How many bytes fit before it must grow.
    #[inline]
    pub const fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Adds text at the end.
    #[inline]
    pub fn push_str(&mut self, text: &str) {
        unsafe { self.bytes.append_moved(text.as_ptr(), text.len()) }
    }

    /// Adds a character at the end.
    #[inline]
    pub fn push(&mut self, c: char) {
        if c.is_ascii() {
            self.bytes.push(c as u8)
        } else {
            self.push_str(c.encode_utf8(&mut [0u8; 4]))
        }
    }

    /// Takes the last character.
    #[inline]
    pub fn pop(&mut self) -> Option<char> {
        let last = self.as_str().chars().next_back()?;
        let len = self.len() - last.len_utf8();
        self.bytes.truncate(len);
        Some(last)
    }

    /// Forgets the text, and keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// The text as UTF-8.
    #[inline]
    pub const fn as_bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    /// The bytes, which the caller must leave as UTF-8.
    #[inline]
    pub const unsafe fn as_mut_vec(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    /// Makes room for at least `additional` more bytes.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        self.bytes.reserve(additional)
    }

    /// Makes room for just `additional` more bytes.
    #[inline]
    pub fn reserve_exact(&mut self, additional: usize) {
        self.bytes.reserve_exact(additional)
    }

    /// As `reserve`, but failure is an error.
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.bytes.try_reserve(additional)
    }

    /// As `reserve_exact`, but failure is an error.
    #[inline]
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.bytes.try_reserve_exact(additional)
    }

    /// Gives back all spare room.
    #[inline]
    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit()
    }

    /// Gives back spare room, but keeps a capacity of `least`.
    #[inline]
    pub fn shrink_to(&mut self, least: usize) {
        self.bytes.shrink_to(least)
    }
}

/// Whatever has `Display` has this too.
pub trait ToString {
    /// What `{}` would print.
    fn to_string(&self) -> String;
}

impl<T: Display + ?Sized> ToString for T {
    fn to_string(&self) -> String {
        if const { any::is_same::<T, str>() } {
            let text = ptr::slice_from_raw_parts(self as *const T as *const u8, size_of_val(self));
            return String::from(unsafe { crate::str::from_utf8_unchecked(&*text) });
        }
        format!("{}", self)
    }
}
