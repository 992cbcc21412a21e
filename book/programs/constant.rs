const fn cube(n: usize) -> usize {
    n * n * n
}

fn main() {
    let cells = [0_u8; cube(2)];
    println!("{}", cells.len());
}
