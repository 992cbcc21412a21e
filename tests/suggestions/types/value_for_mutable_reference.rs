fn grow(list: &mut Vec<i32>) {
    list.push(1);
}

fn main() {
    let mut list = Vec::new();
    grow(list);
}
