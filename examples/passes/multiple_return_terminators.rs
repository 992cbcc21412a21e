//! cutaway show passes examples/passes/multiple_return_terminators.rs --pass MultipleReturnTerminators --why

/// Each arm can return by itself.
fn fires(n: u32) -> u32 {
    if n > 9 { n / 2 } else { n / 3 }
}

/// There is more to do after the arms meet.
fn declines(n: u32) -> u32 {
    (if n > 9 { n / 2 } else { n / 3 }) ^ 1
}

fn main() {
    println!("{:?}", (fires(12), declines(6)));
}
