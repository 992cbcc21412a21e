//! cutaway show passes examples/passes/simplify_comparison_integral.rs --pass SimplifyComparisonIntegral --why

/// The switch can look at `n` itself.
fn fires(n: u32) -> u32 {
    if n == 7 { 1 } else { n }
}

/// -0.0 equals 0.0, with other bits.
fn declines(x: f32) -> f32 {
    if x == 0.0 { 1.0 } else { x }
}

fn main() {
    println!("{:?}", (fires(7), declines(-0.0)));
}
