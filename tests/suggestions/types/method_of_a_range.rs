fn main() {
    for _i in 0..10.rev() {}
}
