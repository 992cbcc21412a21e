//! Clone on write: a borrow that turns into an owned value when it has to.

use super::Borrow;
use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::ops::{Add, AddAssign, Deref};

/// Either a reference to a `B`, or its owned form.
pub enum Cow<'a, B: ?Sized + ToOwned + 'a> {
    Borrowed(&'a B),
    Owned(<B as ToOwned>::Owned),
}

impl<B: ?Sized + ToOwned> Cow<'_, B> {
    /// The owned form for writing, made now if need be.
    pub fn to_mut(&mut self) -> &mut B::Owned {
        if let Cow::Borrowed(borrowed) = *self {
            *self = Cow::Owned(B::to_owned(borrowed));
        }
        match self {
            Cow::Owned(owned) => owned,
            Cow::Borrowed(_) => unreachable!(),
        }
    }

    /// The owned form, made now if need be.
    pub fn into_owned(self) -> B::Owned {
        match self {
            Cow::Borrowed(borrowed) => B::to_owned(borrowed),
            Cow::Owned(owned) => owned,
        }
    }
}

impl<B: ?Sized + ToOwned> Deref for Cow<'_, B> {
    type Target = B;

    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(borrowed) => *borrowed,
            Cow::Owned(owned) => <B::Owned as Borrow<B>>::borrow(owned),
        }
    }
}

impl<B: ?Sized + ToOwned> Clone for Cow<'_, B> {
    fn clone(&self) -> Self {
        match *self {
            Cow::Borrowed(borrowed) => Cow::Borrowed(borrowed),
            Cow::Owned(_) => Cow::Owned(B::to_owned(&**self)),
        }
    }
}

impl<B: ?Sized + ToOwned> Default for Cow<'_, B>
where
    B::Owned: Default,
{
    fn default() -> Self {
        Cow::Owned(Default::default())
    }
}

impl<B: ?Sized + ToOwned> AsRef<B> for Cow<'_, B> {
    fn as_ref(&self) -> &B {
        &**self
    }
}

impl<B: ?Sized + ToOwned> Borrow<B> for Cow<'_, B> {
    fn borrow(&self) -> &B {
        &**self
    }
}

impl<'b, B: ?Sized + ToOwned + PartialEq<C>, C: ?Sized + ToOwned> PartialEq<Cow<'b, C>>
    for Cow<'_, B>
{
    fn eq(&self, other: &Cow<'b, C>) -> bool {
        **self == **other
    }
}

impl<B: ?Sized + ToOwned + Eq> Eq for Cow<'_, B> {}

impl<B: ?Sized + ToOwned + PartialOrd> PartialOrd for Cow<'_, B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        B::partial_cmp(&**self, &**other)
    }
}

impl<B: ?Sized + ToOwned + Ord> Ord for Cow<'_, B> {
    fn cmp(&self, other: &Self) -> Ordering {
        B::cmp(&**self, &**other)
    }
}

impl<B: ?Sized + ToOwned + Hash> Hash for Cow<'_, B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        B::hash(&**self, state)
    }
}

impl<B: ?Sized + ToOwned<Owned: fmt::Debug> + fmt::Debug> fmt::Debug for Cow<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl<B: ?Sized + ToOwned<Owned: fmt::Display> + fmt::Display> fmt::Display for Cow<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

// Text.

impl<'a> From<&'a str> for Cow<'a, str> {
    fn from(text: &'a str) -> Self {
        Cow::Borrowed(text)
    }
}

impl<'a> From<&'a String> for Cow<'a, str> {
    fn from(text: &'a String) -> Self {
        Cow::Borrowed(text.as_str())
    }
}

impl From<String> for Cow<'_, str> {
    fn from(text: String) -> Self {
        Cow::Owned(text)
    }
}

impl From<Cow<'_, str>> for String {
    fn from(text: Cow<'_, str>) -> Self {
        text.into_owned()
    }
}

macro_rules! collected_from {
    ($($piece:ty),*) => {$(
        impl FromIterator<$piece> for Cow<'_, str> {
            fn from_iter<I: IntoIterator<Item = $piece>>(pieces: I) -> Self {
                Cow::Owned(String::from_iter(pieces))
            }
        }
    )*};
}

collected_from!(char, String);

impl<'piece> FromIterator<&'piece str> for Cow<'_, str> {
    fn from_iter<I: IntoIterator<Item = &'piece str>>(pieces: I) -> Self {
        Cow::Owned(String::from_iter(pieces))
    }
}

impl<'a> AddAssign<Cow<'a, str>> for Cow<'a, str> {
    fn add_assign(&mut self, more: Cow<'a, str>) {
        if self.is_empty() {
            *self = more;
        } else if !more.is_empty() {
            self.to_mut().push_str(&more);
        }
    }
}

impl<'a> AddAssign<&'a str> for Cow<'a, str> {
    fn add_assign(&mut self, more: &'a str) {
        *self += Cow::Borrowed(more)
    }
}

impl<'a, More> Add<More> for Cow<'a, str>
where
    Self: AddAssign<More>,
{
    type Output = Cow<'a, str>;

    fn add(mut self, more: More) -> Self {
        <Self as AddAssign<More>>::add_assign(&mut self, more);
        self
    }
}

macro_rules! equal_as_text {
    ($($Left:ty, $Right:ty;)*) => {$(
        impl<'a, 'b> PartialEq<$Right> for $Left {
            fn eq(&self, other: &$Right) -> bool {
                self.as_bytes() == other.as_bytes()
            }
        }
    )*};
}

equal_as_text! {
    Cow<'a, str>, str; Cow<'a, str>, &'b str; Cow<'a, str>, String;
    str, Cow<'a, str>; &'b str, Cow<'a, str>; String, Cow<'a, str>;
}

// Slices.

impl<'a, T: Clone> From<&'a [T]> for Cow<'a, [T]> {
    fn from(elements: &'a [T]) -> Self {
        Cow::Borrowed(elements)
    }
}

impl<'a, T: Clone, const N: usize> From<&'a [T; N]> for Cow<'a, [T]> {
    fn from(elements: &'a [T; N]) -> Self {
        Cow::Borrowed(elements.as_slice())
    }
}

impl<'a, T: Clone> From<&'a Vec<T>> for Cow<'a, [T]> {
    fn from(elements: &'a Vec<T>) -> Self {
        Cow::Borrowed(elements.as_slice())
    }
}

impl<T: Clone> From<Vec<T>> for Cow<'_, [T]> {
    fn from(elements: Vec<T>) -> Self {
        Cow::Owned(elements)
    }
}

impl<T> From<Cow<'_, [T]>> for Vec<T>
where
    [T]: ToOwned<Owned = Vec<T>>,
{
    fn from(elements: Cow<'_, [T]>) -> Self {
        elements.into_owned()
    }
}

impl<T: Clone> FromIterator<T> for Cow<'_, [T]> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Cow::Owned(Vec::from_iter(elements))
    }
}

macro_rules! equal_as_slices {
    ($($Right:ty),*) => {$(
        impl<T: Clone + PartialEq<U>, U> PartialEq<$Right> for Cow<'_, [T]> {
            fn eq(&self, other: &$Right) -> bool {
                **self == other[..]
            }
        }
    )*};
}

equal_as_slices!(&[U], &mut [U], Vec<U>);
