fn main() {
    let count = 1;
    std::thread::spawn(|| println!("{count}"));
    println!("{count}");
}
