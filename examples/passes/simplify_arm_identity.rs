//! cutaway show passes examples/passes/simplify_arm_identity.rs --pass SimplifyArmIdentity --why

/// Each arm only gives back what it matched.
fn fires(result: Result<u32, String>) -> Result<u32, String> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error),
    }
}

/// The fields change places.
fn declines(shape: Shape) -> Shape {
    match shape {
        Shape::Box(width, height) => Shape::Box(height, width),
        other => other,
    }
}

#[derive(Debug)]
enum Shape {
    Box(u8, u8),
    Dot,
}

fn main() {
    println!("{:?}", (fires(Ok(1)), declines(Shape::Box(1, 2)), declines(Shape::Dot)));
}
