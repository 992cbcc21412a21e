fn main() {
    println!("total:", 1);
}
