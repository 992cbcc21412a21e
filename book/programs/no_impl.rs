struct Key;

fn copy<T: Clone>(value: &T) -> T {
    value.clone()
}

fn main() {
    copy(&vec![Some(Key)]);
}
