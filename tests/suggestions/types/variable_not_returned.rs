fn sum() -> u8 {
    let total = 1;
}

fn main() {}
