//! cutaway show passes examples/passes/const_prop.rs --pass ConstProp --why

/// Even the overflow check is worked out.
fn fires() -> u32 {
    let width = 6;
    width * 7
}

/// `width` changes through `pointer`.
fn declines() -> u32 {
    let mut width = 6;
    let pointer = &mut width;
    *pointer = 7;
    width
}

fn main() {
    println!("{:?}", (fires(), declines()));
}
