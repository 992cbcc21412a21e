//! Equality and order: the traits behind `==` and `<`.

use self::Ordering::{Equal, Greater, Less};

/// `==` and `!=`.
#[lang = "eq"]
pub trait PartialEq<Rhs: ?Sized = Self> {
    /// `self == other`.
    fn eq(&self, other: &Rhs) -> bool;

    /// `self != other`.
    fn ne(&self, other: &Rhs) -> bool {
        !self.eq(other)
    }
}

/// Promises that every value equals itself, which NaN does not.
pub trait Eq: PartialEq<Self> {
    /// Never called. `#[derive(Eq)]` fills it with code that compiles only if each field is `Eq`.
    #[internal]
    fn require_fields_eq(&self) {}
}

/// Compiles only for a type that is `Eq`.
pub(crate) fn require_eq<T: Eq + ?Sized>(_: &T) {}

/// `<` and its relatives.
#[lang = "partial_ord"]
pub trait PartialOrd<Rhs: ?Sized = Self>: PartialEq<Rhs> {
    /// The order of the two, if they have one.
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;

    /// `self < other`.
    fn lt(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Less))
    }

    /// `self <= other`.
    fn le(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Less | Equal))
    }

    /// `self > other`.
    fn gt(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Greater))
    }

    /// `self >= other`.
    fn ge(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Greater | Equal))
    }
}

/// An order in which any two values can be compared.
pub trait Ord: Eq + PartialOrd<Self> {
    /// The order of the two.
    fn cmp(&self, other: &Self) -> Ordering;

    /// The greater; the second if they tie.
    fn max(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { self } else { other }
    }

    /// The lesser; the first if they tie.
    fn min(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { other } else { self }
    }

    /// The nearest value in `min..=max`.
    fn clamp(self, min: Self, max: Self) -> Self
    where
        Self: Sized,
    {
        assert!(min <= max);
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

/// The outcome of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    /// Whether it is `Equal`.
    #[inline]
    pub const fn is_eq(self) -> bool {
        self as i8 == 0
    }

    /// Whether it is not `Equal`.
    #[inline]
    pub const fn is_ne(self) -> bool {
        self as i8 != 0
    }

    /// Whether it is `Less`.
    #[inline]
    pub const fn is_lt(self) -> bool {
        (self as i8) < 0
    }

    /// Whether it is not `Greater`.
    #[inline]
    pub const fn is_le(self) -> bool {
        (self as i8) <= 0
    }

    /// Whether it is `Greater`.
    #[inline]
    pub const fn is_gt(self) -> bool {
        self as i8 > 0
    }

    /// Whether it is not `Less`.
    #[inline]
    pub const fn is_ge(self) -> bool {
        self as i8 >= 0
    }

    /// The outcome with the operands exchanged.
    #[inline]
    pub const fn reverse(self) -> Ordering {
        match self {
            Less => Greater,
            Equal => Equal,
            Greater => Less,
        }
    }

    /// Breaks a tie with `other`.
    #[inline]
    pub const fn then(self, other: Ordering) -> Ordering {
        if self.is_eq() { other } else { self }
    }

    /// Breaks a tie by calling `f`.
    pub fn then_with<F: FnOnce() -> Ordering>(self, f: F) -> Ordering {
        if self.is_eq() { f() } else { self }
    }
}

/// Sorts the other way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reverse<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&other.0, &self.0)
    }
}

impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&other.0, &self.0)
    }
}

/// The greater; the second if they tie.
pub fn max<T: Ord>(a: T, b: T) -> T {
    Ord::max(a, b)
}

/// The lesser; the first if they tie.
pub fn min<T: Ord>(a: T, b: T) -> T {
    Ord::min(a, b)
}

/// `max` in the order that `compare` gives.
pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { a } else { b }
}

/// `min` in the order that `compare` gives.
pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { b } else { a }
}

/// The one with the greater key; `b` if they tie.
pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    max_by(a, b, |a, b| key(a).cmp(&key(b)))
}

/// The one with the lesser key; `a` if they tie.
pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    min_by(a, b, |a, b| key(a).cmp(&key(b)))
}

macro_rules! compare_scalars {
    ($($t:ty)*) => {$(
        impl PartialEq for $t {
            #[inline]
            fn eq(&self, other: &$t) -> bool { *self == *other }
        }

        impl PartialOrd for $t {
            #[inline]
            fn partial_cmp(&self, other: &$t) -> Option<Ordering> {
                // Only a NaN differs from itself. For other types the test folds away.
                let is_ordered = (*self == *self) & (*other == *other);
                let order = if *self < *other { Less } else if *self == *other { Equal } else { Greater };
                if is_ordered { Some(order) } else { None }
            }

            #[inline]
            fn lt(&self, other: &$t) -> bool { *self < *other }
            #[inline]
            fn le(&self, other: &$t) -> bool { *self <= *other }
            #[inline]
            fn gt(&self, other: &$t) -> bool { *self > *other }
            #[inline]
            fn ge(&self, other: &$t) -> bool { *self >= *other }
        }
    )*};
}

macro_rules! totally_ordered {
    ($($t:ty)*) => {$(
        impl Eq for $t {}

        impl Ord for $t {
            #[inline]
            fn cmp(&self, other: &$t) -> Ordering {
                if *self < *other { Less } else if *self == *other { Equal } else { Greater }
            }
        }
    )*};
}

compare_scalars!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize bool char f32 f64);
totally_ordered!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize bool char);

/// Pointers that compare by what they point to.
macro_rules! equal_by_target {
    ($left:ty, $right:ty) => {
        impl<A: ?Sized + PartialEq<B>, B: ?Sized> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                **self == **other
            }

            fn ne(&self, other: &$right) -> bool {
                **self != **other
            }
        }
    };
}

macro_rules! ordered_by_target {
    ($left:ty, $right:ty) => {
        impl<A: ?Sized + PartialOrd<B>, B: ?Sized> PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                A::partial_cmp(&**self, &**other)
            }

            fn lt(&self, other: &$right) -> bool {
                **self < **other
            }

            fn le(&self, other: &$right) -> bool {
                **self <= **other
            }

            fn gt(&self, other: &$right) -> bool {
                **self > **other
            }

            fn ge(&self, other: &$right) -> bool {
                **self >= **other
            }
        }

        impl<A: ?Sized + Eq> Eq for $left {}

        impl<A: ?Sized + Ord> Ord for $left {
            fn cmp(&self, other: &Self) -> Ordering {
                A::cmp(&**self, &**other)
            }
        }
    };
}

equal_by_target!(&A, &B);
equal_by_target!(&A, &mut B);
equal_by_target!(&mut A, &B);
equal_by_target!(&mut A, &mut B);
ordered_by_target!(&A, &B);
ordered_by_target!(&mut A, &mut B);

/// Orders, hashes and debug-prints an owning pointer as the value it dereferences to.
macro_rules! behave_like_target {
    ([$($T:ident $(: ?$Sized:ident)?)?] $Owner:ty => $Target:ty) => {
        impl<$($T: Eq $(+ ?$Sized)?)?> Eq for $Owner {}

        impl<$($T: PartialOrd $(+ ?$Sized)?)?> PartialOrd for $Owner {
            fn partial_cmp(&self, other: &Self) -> Option<$crate::cmp::Ordering> {
                <$Target as PartialOrd>::partial_cmp(&**self, &**other)
            }
        }

        impl<$($T: Ord $(+ ?$Sized)?)?> Ord for $Owner {
            fn cmp(&self, other: &Self) -> $crate::cmp::Ordering {
                <$Target as Ord>::cmp(&**self, &**other)
            }
        }

        impl<$($T: $crate::hash::Hash $(+ ?$Sized)?)?> $crate::hash::Hash for $Owner {
            fn hash<H: $crate::hash::Hasher>(&self, state: &mut H) {
                <$Target as $crate::hash::Hash>::hash(&**self, state)
            }
        }

        impl<$($T: $crate::fmt::Debug $(+ ?$Sized)?)?> $crate::fmt::Debug for $Owner {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                <$Target as $crate::fmt::Debug>::fmt(&**self, f)
            }
        }
    };
}

pub(crate) use behave_like_target;
