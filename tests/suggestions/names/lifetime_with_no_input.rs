fn name() -> &str {
    "Ada"
}

fn main() {}
