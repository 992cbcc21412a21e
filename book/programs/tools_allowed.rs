#[allow(float_equality)]
fn is_zero(x: f64) -> bool {
    x == 0.0
}

fn is_half(x: f64) -> bool {
    x == 0.5
}

fn main() {
    println!("{} {}", is_zero(1.0), is_half(1.0));
}
