struct Pair<T>(T, T);

impl<T> Pair<T> {
    fn same(&self) -> bool {
        self.0 == self.1
    }
}

fn main() {
    Pair(1, 1).same();
}
