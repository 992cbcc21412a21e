//! Both sorts, of numbers in no order and with few that are equal.

fn main() {
    let mut state = 1_u64;
    let mut total = 0;
    for _ in 0..10 {
        let mut unstable = Vec::new();
        for _ in 0..300_000 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            unstable.push(state >> 32);
        }
        let mut stable = unstable.clone();
        unstable.sort_unstable();
        stable.sort();
        total += unstable[1_000] + stable[2_000];
    }
    println!("{total}");
}
