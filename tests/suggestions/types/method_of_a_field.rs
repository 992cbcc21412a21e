struct Stack {
    items: Vec<u8>,
}
fn grow(stack: &mut Stack) {
    stack.push(1);
}

fn main() {}
