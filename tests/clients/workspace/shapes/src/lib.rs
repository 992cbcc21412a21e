//! Traits, generics and macros, offered through re-exports.

mod containers;
mod flat;

pub use containers::{Grid, Lend, Stack, Windows, evens};
pub use flat::*;
pub use units::{self, Length, total as sum};

pub mod prelude {
    pub use crate::Describe as _;
    pub use crate::{Kind::*, Shape};
}

use std::fmt::Debug;

pub trait Shape: Debug {
    fn area(&self) -> f64;

    fn name(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub trait Sided {
    const SIDES: usize;
    type Corner: Default + Debug;

    fn corners() -> impl Iterator<Item = Self::Corner> {
        (0..Self::SIDES).map(|_| Default::default())
    }
}

pub trait Describe {
    fn describe(&self) -> String;
}

impl<T: Shape + ?Sized> Describe for T {
    fn describe(&self) -> String {
        format!("{} of {:.1}", self.name(), self.area())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    Flat = 2,
    Solid,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    #[non_exhaustive]
    Moved { by: i32 },
    Gone,
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Style {
    pub width: u8,
}

pub fn events() -> Vec<Event> {
    vec![Event::Moved { by: -3 }, Event::Gone]
}

pub fn largest<'a>(shapes: impl IntoIterator<Item = &'a dyn Shape>) -> Option<&'a dyn Shape> {
    shapes.into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))
}

pub fn scaler(factor: f64) -> impl Fn(Length) -> Length + Clone {
    move |length| length * factor
}

pub fn boxed(side: f64) -> Box<dyn Shape> {
    Box::new(Square(units::length(side)))
}

pub fn features() -> [bool; 2] {
    [cfg!(feature = "round"), cfg!(feature = "solid")]
}

#[track_caller]
pub fn caller() -> String {
    std::panic::Location::caller().to_string()
}

/// Defines a type in the caller's crate, and a macro beside it.
#[macro_export]
macro_rules! polygon {
    ($visibility:vis $name:ident, $sides:literal, $maker:ident) => {
        #[derive(Debug, Clone)]
        $visibility struct $name;

        impl $crate::Sided for $name {
            const SIDES: usize = $sides;
            type Corner = ($crate::Length, u8);
        }

        macro_rules! $maker {
            () => { ($name, $crate::units::unit(), line!()) };
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_has_an_area() {
        assert_eq!(boxed(3.0).area(), 9.0);
    }

    #[test]
    #[should_panic(expected = "empty")]
    fn an_empty_stack_has_no_top() {
        Stack::<u8>::default().top();
    }
}
