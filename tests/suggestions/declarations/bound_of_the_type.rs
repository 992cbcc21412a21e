struct Sorted<T: Ord>(T);
impl<T> Sorted<T> {}

fn main() {}
