//! cutaway show passes examples/passes/destination_propagation.rs --pass DestinationPropagation --why

/// The array is built in the return place, and never moved.
fn fires(n: u8) -> [u8; 64] {
    let row = [n; 64];
    row
}

/// `old` and `n` are both needed after `n` changes.
fn declines(mut n: u32) -> u32 {
    let old = n;
    n /= 2;
    old ^ n
}

fn main() {
    println!("{:?}", (fires(1)[0], declines(6)));
}
