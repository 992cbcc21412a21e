//! The standard traits for `String`, most of which defer to `str`.

use crate::borrow::{Borrow, BorrowMut};
use crate::fmt;
use crate::ops::{Add, AddAssign, Deref, DerefMut, Index, IndexMut};
use crate::slice::SliceIndex;

crate::cmp::behave_like_target!([] String => str);

impl Clone for String {
    #[inline]
    fn clone(&self) -> String {
        self.as_str().to_owned()
    }

    #[inline]
    fn clone_from(&mut self, source: &String) {
        self.clear();
        self.push_str(source);
    }
}

impl Deref for String {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl DerefMut for String {
    #[inline]
    fn deref_mut(&mut self) -> &mut str {
        self.as_mut_str()
    }
}

impl<I: SliceIndex<str>> Index<I> for String {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        <str as Index<I>>::index(self.as_str(), index)
    }
}

impl Borrow<str> for String {
    #[inline]
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for String {
    #[inline]
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl ToOwned for str {
    type Owned = String;

    #[inline]
    fn to_owned(&self) -> String {
        String { bytes: self.as_bytes().to_vec() }
    }
}

impl<I: SliceIndex<str>> IndexMut<I> for String {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        <str as IndexMut<I>>::index_mut(self.as_mut_str(), index)
    }
}

impl BorrowMut<str> for String {
    #[inline]
    fn borrow_mut(&mut self) -> &mut str {
        self.as_mut_str()
    }
}

impl AsMut<str> for String {
    #[inline]
    fn as_mut(&mut self) -> &mut str {
        self.as_mut_str()
    }
}

impl AsRef<[u8]> for String {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Add<&str> for String {
    type Output = String;

    #[inline]
    fn add(mut self, text: &str) -> String {
        self.push_str(text);
        self
    }
}

impl AddAssign<&str> for String {
    #[inline]
    fn add_assign(&mut self, text: &str) {
        self.push_str(text);
    }
}

impl fmt::Display for String {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Write for String {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

macro_rules! equal_as_text {
    ($left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                let (left, right): (&str, &str) = (self, other);
                *left == *right
            }
        }
    };
}

equal_as_text!(String, String);
equal_as_text!(String, str);
equal_as_text!(String, &str);
equal_as_text!(str, String);
equal_as_text!(&str, String);
