//! cutaway show passes examples/passes/simplify_branch_same.rs --pass SimplifyBranchSame --why

/// After `SimplifyArmIdentity` both arms copy `option`.
fn fires(option: Option<u32>) -> Option<u32> {
    match option {
        Some(value) => Some(value),
        None => None,
    }
}

/// The arms differ by one constant.
fn declines(n: u32, low: bool) -> u32 {
    if low { n & 15 } else { n & 240 }
}

fn main() {
    println!("{:?}", (fires(Some(1)), declines(255, true)));
}
