fn main() {
    let _letter: char = "ab";
}
