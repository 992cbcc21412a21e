pub(crate) struct Point;
fn main() {
    println!("{:?}", Point);
}
