fn main() {
    let n = 3;
    let _list = [0; n];
}
