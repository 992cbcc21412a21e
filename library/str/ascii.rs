//! The ASCII methods of a string. They leave other bytes alone, so the text stays UTF-8.

use super::from_utf8_unchecked;

impl str {
    /// Whether every character is ASCII.
    #[inline]
    pub const fn is_ascii(&self) -> bool {
        self.as_bytes().is_ascii()
    }

    /// Whether they differ at most in the case of ASCII letters.
    #[inline]
    pub const fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.as_bytes().eq_ignore_ascii_case(other.as_bytes())
    }

    /// Turns `a` to `z` into capitals, in place.
    #[inline]
    pub const fn make_ascii_uppercase(&mut self) {
        unsafe { self.as_bytes_mut() }.make_ascii_uppercase()
    }

    /// Turns `A` to `Z` into small letters, in place.
    #[inline]
    pub const fn make_ascii_lowercase(&mut self) {
        unsafe { self.as_bytes_mut() }.make_ascii_lowercase()
    }

    /// A copy with `a` to `z` in capitals.
    #[inline]
    pub fn to_ascii_uppercase(&self) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().to_ascii_uppercase()) }
    }

    /// A copy with `A` to `Z` in small letters.
    #[inline]
    pub fn to_ascii_lowercase(&self) -> String {
        unsafe { String::from_utf8_unchecked(self.as_bytes().to_ascii_lowercase()) }
    }

    /// Without ASCII white space at either end.
    #[inline]
    pub const fn trim_ascii(&self) -> &str {
        self.trim_ascii_start().trim_ascii_end()
    }

    /// Without ASCII white space at the start.
    #[inline]
    pub const fn trim_ascii_start(&self) -> &str {
        unsafe { from_utf8_unchecked(self.as_bytes().trim_ascii_start()) }
    }

    /// Without ASCII white space at the end.
    #[inline]
    pub const fn trim_ascii_end(&self) -> &str {
        unsafe { from_utf8_unchecked(self.as_bytes().trim_ascii_end()) }
    }
}
