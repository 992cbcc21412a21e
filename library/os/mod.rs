//! What is particular to the operating system.

/// Declares a trait together with its only implementation. `: Sealed` forbids others.
macro_rules! extension {
    (
        $(#[$doc:meta])* $Trait:ident $(: $Sealed:ident)? for $Type:ty {
            $($(#[$method_doc:meta])* fn $method:ident $parameters:tt -> $Output:ty $body:block)*
        }
    ) => {
        $(#[$doc])*
        pub trait $Trait $(: $crate::marker::$Sealed)? {
            $($(#[$method_doc])* fn $method $parameters -> $Output;)*
        }

        $(impl $crate::marker::$Sealed for $Type {})?

        impl $Trait for $Type {
            $(#[inline]
            fn $method $parameters -> $Output $body)*
        }
    };
}

pub mod fd;
pub mod linux;
pub mod unix;

/// The older home of the C types.
pub mod raw {
    pub use crate::ffi::{
        c_char, c_double, c_float, c_int, c_long, c_longlong, c_schar, c_short, c_uchar, c_uint,
        c_ulong, c_ulonglong, c_ushort, c_void,
    };
}
