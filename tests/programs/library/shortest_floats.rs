//! Prints a hash of many floats' texts, at every size and on each side of the powers of two and ten.

fn main() {
    let (mut hash, mut state) = (0_u64, 1_u64);
    let mut add = |value: f64| {
        for byte in format!("{value:e} {:e}", value as f32).bytes() {
            hash = hash.wrapping_mul(31).wrapping_add(byte.into());
        }
    };
    for power in (-70..125).step_by(3) {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let two = f64::from_bits(((1023 + power) as u64) << 52);
        let ten: f64 = format!("1e{}", power / 3).parse().unwrap();
        add(f64::from_bits(two.to_bits() | state >> 12));
        for value in [two, ten] {
            [value.next_down(), value, value.next_up()].into_iter().for_each(&mut add);
        }
    }
    println!("{hash} {} {} {}", 0.1 + 0.2, 1e23, 2.5_f32);
}
