fn main() {
    let list = vec![1, 2];
    for n in list.iter() {
        if n == 2 {
            println!("two");
        }
    }
}
