fn main() {
    let _list: [u8; 2] = [1, 2, 3];
}
