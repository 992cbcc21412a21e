fn main() {
    let list: Vec<i32> = [1, 2, 3];
    println!("{list:?}");
}
