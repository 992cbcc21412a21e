fn main() {
    let _n = if true {
        1
    } else {
        2;
    };
}
