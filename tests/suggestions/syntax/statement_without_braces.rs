fn main() {
    if true return;
}
