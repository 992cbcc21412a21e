#[inline(never)]
fn mix(flip: bool, n: u32) -> u32 {
    let mask = n ^ 255;
    let chosen = if flip { mask } else { n };
    chosen | 1
}

fn main() {
    let count = std::env::args().count();
    println!("{}", mix(count > 1, count as u32));
}
