fn checked<const N: usize>() {
    if false {
        const { assert!(N > 0) };
    }
}

fn main() {
    checked::<0>();
}
