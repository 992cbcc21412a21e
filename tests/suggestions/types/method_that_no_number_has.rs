fn main() {
    let _text = 5.toString();
}
