//! cutaway show passes examples/passes/match_branch_simplification.rs --pass MatchBranchSimplification --why

/// The branch becomes one `Eq`.
fn fires(a: i32) -> bool {
    match a {
        42 => true,
        _ => false,
    }
}

/// No comparison gives 1 or 2.
fn declines(a: i32) -> u8 {
    match a {
        42 => 1,
        _ => 2,
    }
}

fn main() {
    println!("{:?}", (fires(42), declines(7)));
}
