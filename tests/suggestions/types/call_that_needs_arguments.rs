fn double(n: u8) -> u8 {
    n * 2
}

fn main() {
    let _n: u8 = double;
}
