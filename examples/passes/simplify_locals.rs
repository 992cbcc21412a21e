//! cutaway show passes examples/passes/simplify_locals.rs --pass SimplifyLocals --why

/// Nothing reads `_alias`, and so nothing reads `spare`.
fn fires(n: u32) -> u32 {
    let spare = [n; 4];
    let _alias = &spare;
    n
}

#[inline(never)]
fn next(n: u32) -> u32 {
    n + 1
}

/// Nothing reads `_unused`, but the call might panic.
fn declines(n: u32) -> u32 {
    let _unused = next(n);
    n
}

fn main() {
    println!("{:?}", (fires(1), declines(2)));
}
