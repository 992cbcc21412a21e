#[derive(Copy)]
struct Id(u8);

fn main() {}
