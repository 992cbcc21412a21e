//! What all errors have in common, so that `?` can put any of them in a `Box<dyn Error>`.

use crate::any::TypeId;
use crate::borrow::Cow;
use crate::fmt::{self, Debug, Display};

/// A failure that can describe itself.
pub trait Error: Debug + Display {
    /// The error that led to this one.
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        None
    }

    /// Superseded by `Display`.
    fn description(&self) -> &str {
        "description() is deprecated; use Display"
    }

    /// Superseded by `source`.
    fn cause(&self) -> Option<&dyn Error> {
        match self.source() {
            Some(source) => Some(source),
            None => None,
        }
    }

    /// For downcasting. No other crate can override it, so none can lie about the answer.
    #[internal]
    fn real_type(&self) -> TypeId
    where
        Self: 'static,
    {
        TypeId::of::<Self>()
    }
}

/// Makes an error of a type whose message is always the same.
macro_rules! plain_error {
    ($Type:ty, $message:literal) => {
        impl $crate::fmt::Display for $Type {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.pad($message)
            }
        }

        impl $crate::error::Error for $Type {}
    };
}

pub(crate) use plain_error;

macro_rules! boxed_errors {
    ($($Marker:ident)*) => {
        impl dyn Error $(+ $Marker)* {
            /// Whether the error is a `T`.
            pub fn is<T: Error + 'static>(&self) -> bool {
                self.real_type() == TypeId::of::<T>()
            }

            /// The error, if it is a `T`.
            pub fn downcast_ref<T: Error + 'static>(&self) -> Option<&T> {
                self.is::<T>().then(|| unsafe { &*(self as *const Self as *const T) })
            }

            /// The error for writing, if it is a `T`.
            pub fn downcast_mut<T: Error + 'static>(&mut self) -> Option<&mut T> {
                let error = self as *mut Self as *mut T;
                self.is::<T>().then(|| unsafe { &mut *error })
            }

            /// The box with its real type, if that is `T`.
            pub fn downcast<T: Error + 'static>(self: Box<Self>) -> Result<Box<T>, Box<Self>> {
                if !(*self).is::<T>() {
                    return Err(self);
                }
                Ok(unsafe { Box::from_raw(Box::into_raw(self) as *mut T) })
            }
        }
    };
}

boxed_errors!();
boxed_errors!(Send);
boxed_errors!(Send Sync);

macro_rules! conversions {
    ($($Marker:ident)*) => {
        impl<'a, E: Error $(+ $Marker)* + 'a> From<E> for Box<dyn Error $(+ $Marker)* + 'a> {
            fn from(error: E) -> Self {
                Box::<E>::new(error)
            }
        }

        impl<'a> From<String> for Box<dyn Error $(+ $Marker)* + 'a> {
            fn from(text: String) -> Self {
                Box::<Message>::new(Message(text))
            }
        }

        impl<'a> From<&str> for Box<dyn Error $(+ $Marker)* + 'a> {
            fn from(text: &str) -> Self {
                Self::from(String::from(text))
            }
        }

        impl<'a> From<Cow<'_, str>> for Box<dyn Error $(+ $Marker)* + 'a> {
            fn from(text: Cow<'_, str>) -> Self {
                Self::from(text.into_owned())
            }
        }
    };
}

conversions!();
conversions!(Send Sync);

/// An error that is nothing but text.
struct Message(String);

impl Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Error for Message {}

impl<E: Error> Error for Box<E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        E::source(&**self)
    }
}

impl<E: ?Sized + Error> Error for &E {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        E::source(&**self)
    }
}

impl<E: ?Sized + Error> Error for crate::sync::Arc<E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        E::source(&**self)
    }
}
