fn main() {
    for _letter in "ab" {}
}
