#[derive(PartialEq)]
struct Id(u8);

fn main() {
    assert_eq!(Id(1), Id(1));
}
