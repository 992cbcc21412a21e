//! cutaway show passes examples/passes/dead_store_elimination.rs --pass DeadStoreElimination --why

/// The first value of `total` is never read.
#[allow(unused_assignments)]
fn fires(n: u32) -> u32 {
    let mut total = 0;
    total = n ^ 1;
    total
}

/// The 2 is read, though not by name.
#[allow(unused_assignments)]
fn declines() -> u32 {
    let mut total = 1;
    let pointer = &raw const total;
    total = 2;
    unsafe { *pointer }
}

fn main() {
    println!("{:?}", (fires(2), declines()));
}
