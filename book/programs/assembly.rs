#[unsafe(no_mangle)]
fn scale(n: u32, offset: u32) -> u32 {
    n * 4 + offset
}

fn main() {
    println!("{}", scale(3, 1));
}
