fn reset(n: &mut i32) {
    n = 0;
}

fn main() {
    reset(&mut 1);
}
