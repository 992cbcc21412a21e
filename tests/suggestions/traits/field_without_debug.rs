struct Inner;

#[derive(Debug)]
struct Outer {
    inner: Inner,
}

fn main() {}
