fn main() {
    let name = String::new().as_str();
    println!("{name}");
}
