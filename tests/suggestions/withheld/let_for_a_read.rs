fn main() {
    let _same = total == 1;
}
