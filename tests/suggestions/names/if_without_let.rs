fn main() {
    if Some(_n) = Some(1) {}
}
