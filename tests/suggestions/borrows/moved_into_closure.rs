fn main() {
    let shared = std::sync::Arc::new(1);
    for _ in 0..2 {
        std::thread::spawn(move || drop(shared));
    }
}
