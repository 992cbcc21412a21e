fn main() {
    let _print = println;
}
