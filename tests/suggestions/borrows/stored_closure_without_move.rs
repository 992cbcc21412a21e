fn main() {
    let label = String::from("ok");
    let mut handlers = Handlers(Vec::new());
    handlers.0.push(Box::new(|| println!("{label}")));
}

struct Handlers(Vec<Box<dyn Fn()>>);
