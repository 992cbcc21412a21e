fn fare(age: Option<u8>, member: bool) -> u32 {
    match (age, member) {
        (Some(0..=11), _) => 0,
        (_, true) => 5,
        (Some(13..), false) => 9,
        (None, _) => 12,
    }
}

fn main() {
    fare(None, true);
}
