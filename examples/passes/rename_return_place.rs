//! cutaway show passes examples/passes/rename_return_place.rs --pass RenameReturnPlace --why

#[inline(never)]
fn fill(buffer: &mut [u8; 64]) {
    buffer[0] = 7;
}

/// `buffer` is borrowed, which stops `DestinationPropagation` but not this pass.
fn fires() -> [u8; 64] {
    let mut buffer = [0; 64];
    fill(&mut buffer);
    buffer
}

/// Only one of the two can be the return place.
fn declines(first: bool) -> [u8; 64] {
    let (mut a, mut b) = ([0; 64], [1; 64]);
    fill(&mut a);
    fill(&mut b);
    if first { a } else { b }
}

fn main() {
    println!("{:?}", (fires()[0], declines(false)[1]));
}
