fn main() {
    let name: String = "Ada";
    println!("{name}");
}
