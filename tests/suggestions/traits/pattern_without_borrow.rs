fn main() {
    let _found = "ab".contains(String::new());
}
