//! Equality and order: the traits behind `==` and `<`.

use self::Ordering::{Equal, Greater, Less};

#[lang = "eq"]
pub trait PartialEq<Rhs: ?Sized = Self> {
    fn eq(&self, other: &Rhs) -> bool;

    fn ne(&self, other: &Rhs) -> bool {
        !self.eq(other)
    }
}

pub trait Eq: PartialEq<Self> {
    /// Never called. `#[derive(Eq)]` fills it with code that compiles only if each field is `Eq`.
    fn require_fields_eq(&self) {}
}

pub fn require_eq<T: Eq + ?Sized>(_: &T) {}

#[lang = "partial_ord"]
pub trait PartialOrd<Rhs: ?Sized = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;

    fn lt(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Less))
    }

    fn le(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Less | Equal))
    }

    fn gt(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Greater))
    }

    fn ge(&self, other: &Rhs) -> bool {
        matches!(self.partial_cmp(other), Some(Greater | Equal))
    }
}

pub trait Ord: Eq + PartialOrd<Self> {
    fn cmp(&self, other: &Self) -> Ordering;
    fn max(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { self } else { other }
    }

    fn min(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { other } else { self }
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    #[inline]
    pub const fn is_eq(self) -> bool {
        self as i8 == 0
    }

    #[inline]
    pub const fn is_ne(self) -> bool {
        self as i8 != 0
    }

    #[inline]
    pub const fn is_lt(self) -> bool {
        (self as i8) < 0
    }

    #[inline]
    pub const fn is_le(self) -> bool {
        (self as i8) <= 0
    }

    #[inline]
    pub const fn is_gt(self) -> bool {
        self as i8 > 0
    }

    #[inline]
    pub const fn is_ge(self) -> bool {
        self as i8 >= 0
    }

    pub const fn reverse(self) -> Ordering {
        match self {
            Less => Greater,
            Equal => Equal,
            Greater => Less,
        }
    }

    #[inline]
    pub const fn then(self, other: Ordering) -> Ordering {
        if self.is_eq() { other } else { self }
    }

    pub fn then_with<F: FnOnce() -> Ordering>(self, f: F) -> Ordering {
        if self.is_eq() { f() } else { self }
    }
}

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

pub fn max<T: Ord>(a: T, b: T) -> T {
    Ord::max(a, b)
}

pub fn min<T: Ord>(a: T, b: T) -> T {
    Ord::min(a, b)
}

pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { a } else { b }
}

pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { b } else { a }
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
                if *self < *other {
                    Some(Less)
                } else if *self == *other {
                    Some(Equal)
                } else if *self > *other {
                    Some(Greater)
                } else {
                    None
                }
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
