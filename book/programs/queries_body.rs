fn price() -> u32 {
    // It went up.
    12
}

fn total() -> u32 {
    price() ^ 1
}

fn main() {
    total();
}
