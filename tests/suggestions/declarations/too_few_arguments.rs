struct Stack<T>(T);
impl<T> Stack {}

fn main() {}
