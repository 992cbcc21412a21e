//! cutaway show passes examples/passes/copy_prop.rs --pass CopyProp --why

/// `b` is only another name for `a`.
fn fires(a: u32) -> u32 {
    let b = a;
    b ^ 1
}

/// `a` changes through `pointer`, and `b` does not.
fn declines(mut a: u32) -> u32 {
    let b = a;
    let pointer = &mut a;
    *pointer = 0;
    b
}

fn main() {
    println!("{:?}", (fires(2), declines(3)));
}
