fn main() {
    let pair = (1, 2);
    let _first = pair[0];
}
