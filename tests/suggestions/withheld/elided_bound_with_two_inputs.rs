fn each(list: &[u8], _other: &u8) -> Box<dyn Iterator<Item = u8>> {
    Box::new(list.iter().copied())
}

fn main() {}
