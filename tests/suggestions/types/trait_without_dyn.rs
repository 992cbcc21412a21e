trait Shape {}

fn draw(_shape: &Shape) {}
fn main() {}
