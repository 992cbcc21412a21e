trait Weigh {}

impl<T> Weigh for (T, u8) {}
impl<T> Weigh for (bool, T) {}

fn main() {}
