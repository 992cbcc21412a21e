fn main() {
    let n = 1;
    let _text = f"{n}";
}
