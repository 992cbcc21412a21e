struct Key;
fn find(map: &std::collections::HashMap<Key, u8>) {
    map.get(&Key);
}

fn main() {}
