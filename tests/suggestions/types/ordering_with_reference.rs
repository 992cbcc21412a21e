fn main() {
    let list: Vec<i32> = vec![1, 2];
    for n in &list {
        if n > 1 {
            println!("big");
        }
    }
}
