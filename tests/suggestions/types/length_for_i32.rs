fn count(list: &[u8]) -> i32 {
    list.len()
}

fn main() {
    count(&[]);
}
