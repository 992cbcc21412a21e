struct Node {
    next: Option<Node>,
}

fn main() {}
