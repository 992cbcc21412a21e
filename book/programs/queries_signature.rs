fn price() -> u8 {
    10
}

fn total() -> u8 {
    price() ^ 1
}

fn main() {
    total();
}
