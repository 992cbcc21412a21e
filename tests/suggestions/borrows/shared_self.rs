struct Counter {
    count: u8,
}

impl Counter {
    fn step(&self) {
        self.count += 1;
    }
}

fn main() {
    let mut counter = Counter { count: 0 };
    counter.step();
}
