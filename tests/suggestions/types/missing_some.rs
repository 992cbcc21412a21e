fn find(n: u8) -> Option<u8> {
    if n > 0 { n } else { None }
}

fn main() {
    find(1);
}
