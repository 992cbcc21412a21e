//! A constant array is promoted even if the index into it is known only at run time.

fn prime(position: usize) -> &'static u8 {
    &[2, 3, 5, 7][position]
}

fn name(row: usize, column: usize) -> &'static &'static str {
    &(0, [["a", "b"], ["c", "d"]]).1[row][column]
}

fn main() {
    println!("{} {}", prime(2), name(1, 0));
    println!("{}", std::panic::catch_unwind(|| prime(4)).is_err());
}
