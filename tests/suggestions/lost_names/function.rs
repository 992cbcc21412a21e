def square(n: u8) -> u8 {
    n * n
}

fn twice(n: u8): u8 {
    n * 2
}

fn main() {
    square(twice(undeclared));
}
