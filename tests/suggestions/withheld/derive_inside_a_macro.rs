macro_rules! declare {
    () => {
        struct Point;
    };
}

declare!();
fn main() {
    println!("{:?}", Point);
}
