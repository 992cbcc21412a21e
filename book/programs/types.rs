fn main() {
    let mut list = Vec::new();
    let seven = 7;
    list.push(seven);
    let bytes = size_of_val(&seven);
    keep(list);
    println!("{bytes}");
}

fn keep(_: Vec<u16>) {}
