fn main() {
    let small: i32 = 1;
    let large: i64 = small;
    println!("{large}");
}
