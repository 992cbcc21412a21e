fn main() {
    let _name: Strng = String::new();
}
