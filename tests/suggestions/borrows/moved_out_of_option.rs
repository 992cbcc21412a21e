struct Node {
    next: Option<Box<Node>>,
}
fn cut(node: &mut Node) {
    let _rest = node.next;
}

fn main() {}
