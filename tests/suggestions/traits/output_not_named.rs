fn add<T: std::ops::Add>(a: T, b: T) -> T {
    a + b
}

fn main() {}
