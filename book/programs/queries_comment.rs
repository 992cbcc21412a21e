// A comment.
fn price() -> u32 {
    10
}

fn total() -> u32 {
    price() ^ 1
}

fn main() {
    total();
}
