fn each(list: &[u8]) -> Box<dyn Iterator<Item = &u8>> {
    Box::new(list.iter())
}

fn main() {
    each(&[]).count();
}
