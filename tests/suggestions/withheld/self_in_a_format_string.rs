struct Counter {
    count: u8,
}

impl Counter {
    fn show(&self) {
        println!("{count}");
    }
}

fn main() {}
