fn two() -> () {
    1 + 1
}

fn main() {}
