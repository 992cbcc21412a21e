struct Counter(u8);
impl Counter {
    fn set(n: u8) {
        self.0 = n;
    }
}

fn main() {}
