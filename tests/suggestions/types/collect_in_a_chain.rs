fn main() {
    let _n = [1].iter().collect().len();
}
