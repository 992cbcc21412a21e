fn main() {
    let _n = vec![1].size();
}
