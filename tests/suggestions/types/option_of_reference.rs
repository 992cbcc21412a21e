fn first(list: &[u8]) -> Option<u8> {
    list.first()
}

fn main() {}
