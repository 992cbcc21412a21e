//! cutaway show passes examples/passes/inline.rs --pass Inline --why

fn mix(x: u32) -> u32 {
    x ^ 5
}

/// `mix` is small.
fn fires(n: u32) -> u32 {
    mix(n)
}

/// A copy of this function would hold the call again.
fn declines(n: u32) -> u32 {
    if n > 9 { declines(n / 2) } else { n }
}

fn main() {
    println!("{:?}", (fires(1), declines(100)));
}
