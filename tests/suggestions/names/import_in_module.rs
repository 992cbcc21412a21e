mod shapes {
    pub fn count() -> usize {
        let seen: HashSet<u8> = HashSet::new();
        seen.len()
    }
}

fn main() {
    shapes::count();
}
