fn double(n: u8) -> u8 {
    2 * n
}

fn main() {
    let _all = [1].iter().map(double);
}
