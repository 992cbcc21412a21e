fn total(list: &[i32]) -> i32 {
    list.iter().sum()
}

fn main() {
    let list = vec![1, 2];
    println!("{}", total(list));
}
