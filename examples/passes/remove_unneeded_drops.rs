//! cutaway show passes examples/passes/remove_unneeded_drops.rs --pass RemoveUnneededDrops --why

fn first<T>(first: T, _second: T) -> T {
    first
}

/// `first` drops a `T`, which here is a number.
fn fires(a: u8, b: u8) -> u8 {
    first(a, b)
}

/// A `String` has memory to free.
fn declines(a: String, b: String) -> String {
    first(a, b)
}

fn main() {
    println!("{:?}", (fires(1, 2), declines("a".into(), "b".into())));
}
