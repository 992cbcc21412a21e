fn main() {
    let list = vec![1];
    let _last = list[-1];
}
