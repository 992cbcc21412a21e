fn main() {
    let list = vec![1];
    let doubled: Vec<i32> = list.map(|n| n * 2).collect();
    println!("{doubled:?}");
}
