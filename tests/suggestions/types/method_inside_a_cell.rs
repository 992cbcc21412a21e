fn main() {
    std::cell::RefCell::new(vec![1]).push(2);
}
