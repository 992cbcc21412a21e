fn larger<T>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

fn main() {
    larger(1, 2);
}
