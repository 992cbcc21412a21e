fn adder(n: i32) -> impl Fn(i32) -> i32 {
    |m| m + n
}

fn main() {
    adder(1)(2);
}
