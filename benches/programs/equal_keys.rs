//! A stable sort of many records by a key that has few values.

fn main() {
    let mut state = 1_u64;
    let mut total = 0;
    for keys in [2, 5, 16, 100] {
        for _ in 0..4 {
            let mut records: Vec<(u32, u32)> = Vec::new();
            for id in 0..300_000 {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                records.push(((state >> 33) as u32 % keys, id));
            }
            records.sort_by_key(|record| record.0);
            total += records[records.len() / 3].1;
        }
    }
    println!("{total}");
}
