struct Counter {
    count: u8,
}

impl Counter {
    fn get() -> u8 {
        count
    }
}

fn main() {}
