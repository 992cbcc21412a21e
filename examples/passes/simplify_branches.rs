//! cutaway show passes examples/passes/simplify_branches.rs --pass SimplifyBranches --why

const VERBOSE: bool = false;

/// `ConstProp` finds the condition, so one arm goes.
fn fires(n: u32) -> u32 {
    if VERBOSE { n / 2 } else { n }
}

/// Each instance has its own `HALVE`.
fn declines<const HALVE: bool>(n: u32) -> u32 {
    if HALVE { n / 2 } else { n }
}

fn main() {
    println!("{:?}", (fires(8), declines::<true>(8)));
}
