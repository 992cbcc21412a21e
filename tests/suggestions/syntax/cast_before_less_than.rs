fn main() {
    if 1 as usize < 2 {}
}
