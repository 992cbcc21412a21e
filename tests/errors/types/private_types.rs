mod vault {
    struct Key;

    pub fn key() -> Key {
        Key
    }
}

fn main() {
    vault::key(); //~ error
}
