fn main() {
    let list = [1];
    let _n = list::len();
}
