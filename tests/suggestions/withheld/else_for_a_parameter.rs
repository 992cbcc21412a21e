fn first(Some(n): Option<u8>) -> u8 {
    n
}

fn main() {}
