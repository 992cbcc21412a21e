//@ unfinished: the type is left to fill in
fn main() {
    let _list: Vec<_> = Vec::new();
}
