fn main() {
    let list = vec![1];
    std::thread::spawn(|| println!("{list:?}")).join().unwrap();
}
