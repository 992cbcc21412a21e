fn sign(n: i32) -> i32 {
    n < 0 ? -1 : 1
}

fn main() {
    sign(1);
}
