fn main() {
    let first = String::new();
    let second = first;
    println!("{first} {second}");
}
