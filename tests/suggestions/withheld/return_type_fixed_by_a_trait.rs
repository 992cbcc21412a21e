trait Run {
    fn run();
}

impl Run for u8 {
    fn run() {
        1 + 1
    }
}

fn main() {}
