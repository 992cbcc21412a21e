fn main() {
    let _text = String.new();
}
