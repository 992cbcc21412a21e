//! cutaway show passes examples/passes/early_otherwise_branch.rs --pass EarlyOtherwiseBranch --why

enum Length {
    Metres(u32),
    Feet(u32),
    Paces(u32),
}

use Length::*;

/// Three inner switches become one comparison.
fn fires(x: Length, y: Length) -> u32 {
    match (x, y) {
        (Metres(a), Metres(b)) => a ^ b,
        (Feet(a), Feet(b)) => a | b,
        (Paces(a), Paces(b)) => a & b,
        _ => 0,
    }
}

/// There is an inner enum only if the outer one is `Some`.
fn declines(nested: Option<Option<u32>>) -> u32 {
    match nested {
        Some(Some(n)) => n,
        _ => 0,
    }
}

fn main() {
    println!("{:?}", (fires(Metres(1), Metres(2)), fires(Feet(1), Paces(2)), declines(Some(None))));
}
