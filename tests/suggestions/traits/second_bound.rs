fn show<T: Clone>(value: T) {
    println!("{:?}", value.clone());
}

fn main() {
    show(1);
}
