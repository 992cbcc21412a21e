//@ flags: --edition 2021
fn each(list: &[u8]) -> impl Iterator<Item = u8> {
    list.iter().copied()
}

fn main() {
    each(&[]).count();
}
