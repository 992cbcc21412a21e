fn one() -> u8 {
    true;
}

fn main() {}
