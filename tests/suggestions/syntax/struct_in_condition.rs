#[derive(PartialEq)]
struct Id { n: u8 }

fn main() {
    let id = Id { n: 1 };
    if id == Id { n: 1 } {}
}
