fn greet(_name: &str) {}

fn main() {
    greet(1, "Ada");
}
