fn reset(n: &i32) {
    n += 1;
}

fn main() {}
