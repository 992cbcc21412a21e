fn same(value: T) -> T {
    value
}

fn main() {}
