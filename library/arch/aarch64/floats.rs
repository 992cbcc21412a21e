//! Arithmetic on floats.

use super::lanes::Lanes;
use super::types::*;

family! {
    /// `a + b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a + b);
    floats: [vadd_f32 vaddq_f32 vadd_f64 vaddq_f64];
}

family! {
    /// `a - b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a - b);
    floats: [vsub_f32 vsubq_f32 vsub_f64 vsubq_f64];
}

family! {
    /// `a * b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a * b);
    floats: [vmul_f32 vmulq_f32 vmul_f64 vmulq_f64];
}

family! {
    /// `a / b`
    fn(a: Vector, b: Vector) -> Vector = a.zip(b, |a, b| a / b);
    floats: [vdiv_f32 vdivq_f32 vdiv_f64 vdivq_f64];
}

family! {
    /// `a * b`, with one `b` for all the lanes.
    fn(a: Vector, b: Lane) -> Vector = a.map(|a| a * b);
    floats: [vmul_n_f32 vmulq_n_f32 vmul_n_f64 vmulq_n_f64];
}

family! {
    /// `a + b * c`, rounded once.
    fn(a: Vector, b: Vector, c: Vector) -> Vector =
        Lanes::from_fn(|index| b.lane(index).mul_add(c.lane(index), a.lane(index)));
    floats: [vfma_f32 vfmaq_f32 vfma_f64 vfmaq_f64];
}

family! {
    /// Negates.
    fn(a: Vector) -> Vector = a.map(|a| -a);
    floats: [vneg_f32 vnegq_f32 vneg_f64 vnegq_f64];
}

family! {
    /// Takes the sign away.
    fn(a: Vector) -> Vector = a.map(Lane::abs);
    floats: [vabs_f32 vabsq_f32 vabs_f64 vabsq_f64];
}

family! {
    /// The square root.
    fn(a: Vector) -> Vector = a.map(Lane::sqrt);
    floats: [vsqrt_f32 vsqrtq_f32 vsqrt_f64 vsqrtq_f64];
}

family! {
    /// The lesser of two lanes, or NaN if either is. -0 is less than 0.
    fn(a: Vector, b: Vector) -> Vector =
        a.zip(b, |a, b| if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_lt() { a } else { b });
    floats: [vmin_f32 vminq_f32 vmin_f64 vminq_f64];
}

family! {
    /// The greater of two lanes, or NaN if either is. 0 is greater than -0.
    fn(a: Vector, b: Vector) -> Vector =
        a.zip(b, |a, b| if a.is_nan() || !b.is_nan() && a.total_cmp(&b).is_gt() { a } else { b });
    floats: [vmax_f32 vmaxq_f32 vmax_f64 vmaxq_f64];
}
