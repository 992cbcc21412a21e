fn copy<T>(value: &T) -> T {
    value.clone()
}

fn main() {
    copy(&1);
}
