fn twice<T: Copy>(value: T) -> (T, T) {
    (value, value)
}

fn four<T: Copy>(value: T) -> ((T, T), (T, T)) {
    twice(twice(value))
}

#[allow(dead_code)]
fn unused() {
    twice('x');
}

fn main() {
    four(1_u8);
    twice((2_u8, 3_u8));
    twice(4.0);
}
