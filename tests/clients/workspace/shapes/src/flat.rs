//! Shapes, one of them behind a feature.

use crate::{Length, Shape, Sided};

#[derive(Clone, Debug)]
pub struct Square(pub Length);

impl Shape for Square {
    fn area(&self) -> f64 {
        self.0.0 * self.0.0
    }
}

impl Sided for Square {
    const SIDES: usize = 4;
    type Corner = bool;
}

#[cfg(feature = "round")]
#[derive(Debug)]
pub struct Circle {
    radius: f64,
}

#[cfg(feature = "round")]
impl Circle {
    pub const UNIT: Circle = Circle::new(1.0);

    pub const fn new(radius: f64) -> Self {
        Circle { radius }
    }
}

#[cfg(feature = "round")]
impl Shape for Circle {
    fn area(&self) -> f64 {
        std::f64::consts::PI * self.radius.powi(2)
    }

    fn name(&self) -> String {
        "circle".to_owned()
    }
}
