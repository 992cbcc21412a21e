//! Asking at run time what type a value has.

use crate::{fmt, intrinsics};

/// A number that differs for each type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u64);

impl TypeId {
    /// The identity of `T`.
    pub const fn of<T: ?Sized + 'static>() -> TypeId {
        TypeId(intrinsics::type_id::<T>())
    }
}

/// The path of `T`, for messages.
pub fn type_name<T: ?Sized>() -> &'static str {
    intrinsics::type_name::<T>()
}

/// The path of a value's type, for messages.
pub fn type_name_of_val<T: ?Sized>(_: &T) -> &'static str {
    type_name::<T>()
}

/// Whether the two types are one. Generic code asks this to take a short cut, where Rust's library
/// has a specialised impl.
pub(crate) const fn is_same<T: ?Sized, U: ?Sized>() -> bool {
    intrinsics::type_id::<T>() == intrinsics::type_id::<U>()
}

/// Whether a `T` is nothing but its bytes, when it is cloned or tested for equality.
pub(crate) const fn is_plain<T>() -> bool {
    macro_rules! is_one_of {
        ($($Plain:ty),*) => { false $(|| is_same::<T, $Plain>())* };
    }
    is_one_of!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char, ())
}

/// Any type that borrows nothing.
pub trait Any: 'static {
    fn type_id(&self) -> TypeId;
}

impl<T: ?Sized + 'static> Any for T {
    fn type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }
}

macro_rules! downcasts {
    ($Object:ty) => {
        impl $Object {
            /// Whether the value is a `T`.
            pub fn is<T: Any>(&self) -> bool {
                <Self as Any>::type_id(self) == TypeId::of::<T>()
            }

            /// The value, if it is a `T`.
            pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
                if self.is::<T>() {
                    Some(unsafe { &*(self as *const Self as *const T) })
                } else {
                    None
                }
            }

            /// The value for writing, if it is a `T`.
            pub fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
                if self.is::<T>() {
                    Some(unsafe { &mut *(self as *mut Self as *mut T) })
                } else {
                    None
                }
            }
        }

        impl Box<$Object> {
            /// The box with its real type, if that is `T`.
            pub fn downcast<T: Any>(self) -> Result<Box<T>, Self> {
                if self.is::<T>() {
                    Ok(unsafe { Box::from_raw(Box::into_raw(self) as *mut T) })
                } else {
                    Err(self)
                }
            }
        }

        impl fmt::Debug for $Object {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct("Any").finish_non_exhaustive()
            }
        }
    };
}

downcasts!(dyn Any);
downcasts!(dyn Any + Send);
downcasts!(dyn Any + Send + Sync);
