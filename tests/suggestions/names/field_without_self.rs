struct Counter {
    count: u8,
}

impl Counter {
    fn get(&self) -> u8 {
        count
    }
}

fn main() {
    Counter { count: 1 }.get();
}
