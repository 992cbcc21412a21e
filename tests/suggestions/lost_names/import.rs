import std::collections::HashMap;

fn main() {
    HashMap::new();
    undeclared();
}
