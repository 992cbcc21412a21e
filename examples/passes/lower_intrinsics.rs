//! cutaway show passes examples/passes/lower_intrinsics.rs --pass LowerIntrinsics --why

/// Once `size_of` is inlined, its intrinsic becomes a number.
fn fires() -> usize {
    size_of::<(u8, u32)>()
}

/// The size of `T` is not known until this is instantiated.
fn declines<T>() -> usize {
    size_of::<T>()
}

fn main() {
    println!("{:?}", (fires(), declines::<u16>()));
}
