//! Each adapter's closure holds the types of all those before it, twice. They are shared.

macro_rules! chain {
    ($source:expr;) => { $source };
    ($source:expr; $step:tt $($rest:tt)*) => {
        chain!($source.map(|n| n + $step).filter(|n| n % 7 != 0); $($rest)*)
    };
}

fn main() {
    let total: u64 = chain!((0..50_u64); 1 0 0 0 0 0 2 0 0 0 0 0 0 3 0 0 0 0 0 0).sum();
    println!("{total}");
}
