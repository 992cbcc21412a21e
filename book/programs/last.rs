macro_rules! last {
    ($($skipped:ident)* $last:ident) => { $last };
}

fn main() {
    let (a, b) = (1, 2);
    last!(a b);
}
