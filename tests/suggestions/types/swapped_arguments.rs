fn greet(_name: &str, _age: u8) {}

fn main() {
    greet(3, "Ada");
}
