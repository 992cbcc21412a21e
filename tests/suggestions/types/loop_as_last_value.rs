fn run() -> Result<(), String> {
    for _ in 0..3 {}
}

fn main() {}
