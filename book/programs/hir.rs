fn main() {
    let mut limit = 3;
    for step in 0..limit {
        limit += step;
    }
    println!("{limit}");
}
