const NONE: u8 = 0;

fn main() {
    let row = [1_u8, 2, 3];
    let past = 3;
    let _ = row[past]; //~ unconditional_panic
    let _ = row[0] / NONE; //~ unconditional_panic
    let _ = u8::MAX + 1; //~ arithmetic_overflow
    if NONE != 0 {
        let _ = 1 / NONE;
    }
    #[allow(arithmetic_overflow)]
    let _ = 1_u8 << 8;
}
