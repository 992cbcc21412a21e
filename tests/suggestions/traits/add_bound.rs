fn sum<T>(a: T, b: T) -> T {
    a + b
}

fn main() {
    sum(1, 2);
}
