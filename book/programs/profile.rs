#[inline(never)]
fn classify(n: u32) {
    if n & 127 == 0 {
        println!("round");
    }
}

fn main() {
    for n in 1..=300 {
        classify(n);
    }
}
