//! What a `#[panic_handler]` is told. Only `core::panic` has these.

use crate::any::Any;
use crate::fmt::{self, Arguments};
use crate::panic::Location;

/// A panic that has just begun.
#[lang = "panic_info"]
#[derive(Debug)]
pub struct PanicInfo<'a> {
    pub(crate) message: Arguments<'a>,
    pub(crate) location: &'a Location<'a>,
}

/// What was given to `panic!`, not yet formatted.
pub struct PanicMessage<'a>(Arguments<'a>);

impl PanicInfo<'_> {
    /// What the panic says.
    pub fn message(&self) -> PanicMessage<'_> {
        PanicMessage(self.message)
    }

    /// Where the panic began.
    pub fn location(&self) -> Option<&Location<'_>> {
        Some(self.location)
    }

    /// Nothing of use: without `std`, a panic carries no value.
    #[deprecated = "use `message`"]
    pub fn payload(&self) -> &(dyn Any + Send) {
        struct Nothing;
        &Nothing
    }
}

impl PanicMessage<'_> {
    /// The text, if it has nothing to fill in.
    pub const fn as_str(&self) -> Option<&'static str> {
        self.0.as_str()
    }
}

impl fmt::Display for PanicInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}:\n{}", self.location, self.message)
    }
}

impl fmt::Display for PanicMessage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_fmt(self.0)
    }
}

impl fmt::Debug for PanicMessage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_fmt(self.0)
    }
}
