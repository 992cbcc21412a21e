macro_rules! largest {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+) => { $first.max(largest!($($rest),+)) };
}

fn main() {
    let _ = largest!(3_u8, 9_u8, 4_u8);
}
