fn fare(age: Option<u8>, member: bool) -> u32 {
    match (age, member) {
        (Some(0), _) => 0,
        (None, _) => 12,
        (_, true) => 5,
        _ => 9,
    }
}

fn main() {
    fare(None, true);
}
