fn get(_maybe: Option<u8, String>) {}

fn main() {}
