//! cutaway show passes examples/passes/simplify_cfg.rs --pass SimplifyCfg --why

/// The `if` and the block leave several blocks that only jump on.
fn fires(n: u32) -> u32 {
    if n > 9 { n / 2 } else { n }
}

/// Both arms lead to the last line, so it cannot be merged into either.
fn declines(n: u32) -> u32 {
    let half = if n > 9 { n / 2 } else { n };
    half ^ 1
}

fn main() {
    println!("{:?}", (fires(12), declines(3)));
}
