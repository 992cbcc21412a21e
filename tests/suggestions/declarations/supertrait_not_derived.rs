#[derive(Eq)]
struct Unit;

fn main() {}
