macro_rules! largest {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+) => { $first.max(largest!($($rest),+)) };
}

fn main() {
    let n: u8 = largest!(3_u8, 9_u8, 4);
    assert!(n == 9);
}
