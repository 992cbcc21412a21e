//! cutaway show passes examples/passes/inst_combine.rs --pass InstCombine --why

/// `MatchBranchSimplification` makes this `(a == 42) != false`, and this pass finishes the job.
fn fires(a: i32) -> bool {
    if a == 42 { true } else { false }
}

/// This is not `x`, when `x` is -0.0.
fn declines(x: f64) -> f64 {
    x + 0.0
}

fn main() {
    println!("{:?}", (fires(42), declines(-0.0)));
}
