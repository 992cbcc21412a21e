fn main() {
    let mut n = 0;
    let step = || n += 1;
    step();
}
