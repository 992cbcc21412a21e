fn grow(list: &Vec<i32>) {
    list.push(1);
}

fn main() {}
