//! Turning values into text. `format_args!` takes its string apart at compile
//! time (see `rt`); `write` then walks the pieces and calls one trait per argument.

mod builders;
mod float;
mod formatter;
mod integer;
mod primitives;
pub(crate) mod rt;

pub use self::builders::{DebugList, DebugMap, DebugSet, DebugStruct, DebugTuple};
pub use self::formatter::{Alignment, Formatter};
pub use self::rt::{Arguments, write};

/// What writing returns.
pub type Result = crate::result::Result<(), Error>;

/// The text could not be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Error;

crate::error::plain_error!(Error, "an error occurred when formatting an argument");

/// Somewhere for text to go.
pub trait Write {
    /// Writes a string.
    fn write_str(&mut self, text: &str) -> Result;

    /// Writes a character.
    fn write_char(&mut self, c: char) -> Result {
        self.write_str(c.encode_utf8(&mut [0u8; 4]))
    }

    /// What `write!` calls.
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        // `Self` may be unsized, but a reference to it can always become a `dyn Write`.
        let mut target = self;
        write(&mut target, arguments)
    }
}

impl<W: Write + ?Sized> Write for &mut W {
    fn write_str(&mut self, text: &str) -> Result {
        W::write_str(&mut **self, text)
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        W::write_fmt(&mut **self, arguments)
    }
}

/// What `format!` calls.
pub fn format(arguments: Arguments<'_>) -> String {
    let mut text = String::with_capacity(arguments.likely_len());
    write(&mut text, arguments).expect(
        "a formatting trait implementation returned an error when the underlying stream did not",
    );
    text
}

macro_rules! formatting_trait {
    ($Trait:ident) => {
        /// One of the ways in which `{}` can show a value.
        pub trait $Trait {
            /// Writes the value to `f`.
            fn fmt(&self, f: &mut Formatter<'_>) -> Result;
        }

        impl<T: ?Sized + $Trait> $Trait for &T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                <T as $Trait>::fmt(&**self, f)
            }
        }

        impl<T: ?Sized + $Trait> $Trait for &mut T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                <T as $Trait>::fmt(&**self, f)
            }
        }
    };
}

formatting_trait!(Display);
formatting_trait!(Debug);
formatting_trait!(Binary);
formatting_trait!(Octal);
formatting_trait!(LowerHex);
formatting_trait!(UpperHex);
formatting_trait!(LowerExp);
formatting_trait!(UpperExp);

/// `{:p}`.
pub trait Pointer {
    /// Writes the value to `f`.
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

/// Formats a tuple struct as its one field.
macro_rules! like_field {
    ([$T:ident $(: $Bound:ident)?] $Wrapper:ident:) => {};
    ([$T:ident $(: $Bound:ident)?] $Wrapper:ident: $Trait:ident $($rest:ident)*) => {
        impl<$T: $crate::fmt::$Trait $(+ $Bound)?> $crate::fmt::$Trait for $Wrapper<$T> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                $crate::fmt::$Trait::fmt(&self.0, f)
            }
        }

        $crate::fmt::like_field!([$T $(: $Bound)?] $Wrapper: $($rest)*);
    };
}

pub(crate) use like_field;

/// Shows only the name of a type whose contents, such as a closure, cannot be printed.
macro_rules! debug_opaque {
    ([$($P:tt)*] $Name:ident<$($argument:tt),*>) => {
        impl<$($P)*> $crate::fmt::Debug for $Name<$($argument),*> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                f.debug_struct(stringify!($Name)).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use debug_opaque;

/// Made by `from_fn`.
pub struct FromFn<F>(F);

/// A value that is displayed, and debugged, by calling `f`.
pub const fn from_fn<F: Fn(&mut Formatter<'_>) -> Result>(f: F) -> FromFn<F> {
    FromFn(f)
}

impl<F: Fn(&mut Formatter<'_>) -> Result> Display for FromFn<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        (self.0)(f)
    }
}

impl<F: Fn(&mut Formatter<'_>) -> Result> Debug for FromFn<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        (self.0)(f)
    }
}
