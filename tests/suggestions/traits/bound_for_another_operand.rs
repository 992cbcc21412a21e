fn double<T>(value: T) {
    let _ = value * 2;
}

fn main() {}
