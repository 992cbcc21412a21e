//@ unfinished: the type is left to fill in
fn main() {
    let n = "1".parse().unwrap();
}
