fn nest<T>(value: T, depth: u32) {
    if depth > 0 {
        nest(Some(value), depth - 1);
    }
}

fn main() {
    nest((), 2);
}
