//! A ray tracer that draws in characters.
mod geometry {
    use std::ops::{Add, Mul, Neg, Sub};
    #[derive(Debug, Clone, Copy, PartialEq, Default)]
    pub struct Vector(pub f64, pub f64, pub f64);
    macro_rules! componentwise { ($name:ident, $method:ident, $op:tt) => { impl $name for Vector { type Output = Self; fn $method(self, o: Self) -> Self { Self(self.0 $op o.0, self.1 $op o.1, self.2 $op o.2) } } }; }
    componentwise!(Add, add, +);
    componentwise!(Sub, sub, -);
    impl Mul<Vector> for f64 {
        type Output = Vector;
        fn mul(self, Vector(x, y, z): Vector) -> Vector {
            Vector(self * x, self * y, self * z)
        }
    }
    impl Neg for Vector {
        type Output = Self;
        fn neg(self) -> Self {
            -1.0 * self
        }
    }
    impl Vector {
        pub const UP: Self = Self(0., 1., 0.);
        pub const fn dot(self, o: Self) -> f64 {
            self.0 * o.0 + self.1 * o.1 + self.2 * o.2
        }
        pub fn unit(self) -> Self {
            self.dot(self).sqrt().recip() * self
        }
    }
    #[derive(Clone, Copy)]
    pub(crate) struct Ray {
        pub from: Vector,
        pub toward: Vector,
    }
    impl Ray {
        pub fn at(&self, t: f64) -> Vector {
            self.from + t * self.toward
        }
    }
}
mod shapes {
    use super::geometry::*;
    pub trait Surface: std::fmt::Debug {
        fn shade(&self, _at: Vector) -> f64 {
            1.0
        }
    }
    pub trait Shape: Surface {
        fn hit(&self, ray: &Ray) -> Option<(f64, Vector)>;
    }
    #[derive(Debug)]
    pub struct Sphere {
        pub centre: Vector,
        pub radius: f64,
    }
    #[derive(Debug)]
    pub struct Floor;
    impl Surface for Sphere {}
    impl Surface for Floor {
        fn shade(&self, at: Vector) -> f64 {
            [0.4, 0.9][((at.0.floor() + at.2.floor()) as i64).rem_euclid(2) as usize]
        }
    }
    impl Shape for Sphere {
        fn hit(&self, ray: &Ray) -> Option<(f64, Vector)> {
            let offset = ray.from - self.centre;
            let b = offset.dot(ray.toward);
            let t = -b - (b.powi(2) - offset.dot(offset) + self.radius * self.radius).sqrt();
            (!t.is_nan()).then(|| (t, (ray.at(t) - self.centre).unit()))
        }
    }
    impl Shape for Floor {
        fn hit(&self, ray: &Ray) -> Option<(f64, Vector)> {
            Some((-ray.from.1 / ray.toward.1, Vector::UP)).filter(|(t, _)| t.is_finite())
        }
    }
}
use {
    geometry::{Ray, Vector},
    shapes::*,
};
fn nearest<'s>(scene: &[&'s dyn Shape], ray: Ray) -> Option<(&'s dyn Surface, Vector, Vector)> {
    let (shape, (t, normal)) = scene
        .iter()
        .filter_map(|&s| Some(s).zip(s.hit(&ray)))
        .filter(|(_, hit)| hit.0 > 1e-6)
        .min_by(|a, b| a.1.0.partial_cmp(&b.1.0).unwrap())?;
    Some((shape, ray.at(t), normal))
}
fn brightness(scene: &[&dyn Shape], ray: Ray) -> f64 {
    let light = -Vector(1., -2., 1.).unit();
    let Some((surface, from, normal)) = nearest(scene, ray) else { return 0. };
    let lit =
        nearest(scene, Ray { from, toward: light }).map_or(normal.dot(light).clamp(0., 1.), |_| 0.);
    lit.mul_add(0.85, 0.15) * surface.shade(from)
}
fn main() {
    const RAMP: &[u8; 10] = b" .:-=+*#%@";
    let scene: [&dyn Shape; _] = [&Floor, &Sphere { centre: Vector(0., 1., 3.), radius: 1. }];
    let zoom = (70f64.to_radians() / 2.).tan();
    println!("{scene:#?} {zoom:.4e}");
    for y in (-6..6).rev() {
        let row: String = (-16i8..=16)
            .map(|x| Ray {
                from: Vector::UP,
                toward: Vector(x as f64 / 16. * zoom, (y as f64 + 0.5) / 7. * zoom, 1.).unit(),
            })
            .map(|ray| RAMP[(brightness(&scene, ray) * 9.).round() as usize] as char)
            .collect();
        println!("|{row}|");
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_level_ray_misses_the_floor() {
        assert_eq!(Floor.hit(&Ray { from: Vector::UP, toward: Vector(1., 0., 0.) }), None);
    }
}
