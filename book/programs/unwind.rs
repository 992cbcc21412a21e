struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn make(name: &'static str) -> Noisy {
    assert!(name != "b");
    Noisy(name)
}

fn main() {
    let _a = make("a");
    let _b = make("b");
}
