fn main() {
    let lock = std::sync::Mutex::new(1);
    let mut guard = lock.lock().unwrap();
    guard += 1;
}
