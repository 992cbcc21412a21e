//@ unfinished: the type is left to fill in
fn main() {
    let list = Vec::new();
}
