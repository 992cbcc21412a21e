//! Asking at run time what type a value has.

use crate::{fmt, intrinsics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u64);

impl TypeId {
    pub const fn of<T: ?Sized + 'static>() -> TypeId {
        TypeId(intrinsics::type_id::<T>())
    }
}

pub fn type_name<T: ?Sized>() -> &'static str {
    intrinsics::type_name::<T>()
}

pub fn type_name_of_val<T: ?Sized>(_: &T) -> &'static str {
    type_name::<T>()
}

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
            pub fn is<T: Any>(&self) -> bool {
                <Self as Any>::type_id(self) == TypeId::of::<T>()
            }

            pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
                if self.is::<T>() {
                    Some(unsafe { &*(self as *const Self as *const T) })
                } else {
                    None
                }
            }

            pub fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
                if self.is::<T>() {
                    Some(unsafe { &mut *(self as *mut Self as *mut T) })
                } else {
                    None
                }
            }
        }

        impl Box<$Object> {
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
