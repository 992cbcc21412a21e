fn main() {
    let list = [1, 2];
    let _rest = list[1..];
}
