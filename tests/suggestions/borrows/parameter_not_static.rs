fn boxed<T: Send>(value: T) -> Box<dyn Send> {
    Box::new(value)
}

fn main() {}
