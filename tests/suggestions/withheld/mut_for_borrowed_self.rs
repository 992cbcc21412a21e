struct Node;

impl Node {
    fn restart(&self) {
        self = &Node;
    }
}

fn main() {}
