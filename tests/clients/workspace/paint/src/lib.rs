//! The other side of the diamond.

use std::any::Any;
use std::error::Error;
use std::fmt;

#[cfg(generated)]
include!(concat!(env!("OUT_DIR"), "/colours.rs"));

pub const ABOUT: [&str; 3] = [env!("CARGO_PKG_NAME"), env!("PAINT_OS"), include_str!("about us.txt")];
pub const FINISH: Option<&str> = option_env!("PAINT_FINISH");

#[derive(Debug)]
pub struct NoSuchColour(String);

impl fmt::Display for NoSuchColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no colour is called {}", self.0)
    }
}

impl Error for NoSuchColour {}

pub fn colour(name: &str) -> Result<usize, NoSuchColour> {
    COLOURS.iter().position(|it| *it == name).ok_or_else(|| NoSuchColour(name.into()))
}

pub fn brush() -> Box<dyn Any> {
    units::DEPTH.set(units::ticket::<u8>() as u32);
    Box::new(units::total!(0.25, 0.5))
}

#[no_mangle]
pub extern "C" fn paint_coats(dry: bool) -> u32 {
    2 + u32::from(dry)
}
