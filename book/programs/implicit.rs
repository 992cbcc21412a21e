fn length(name: &Option<String>) -> usize {
    match name {
        Some(text) => text.len(),
        None => 0,
    }
}

fn first(list: Vec<u8>) -> u8 {
    list[0] + 1
}

fn main() {
    println!("{} {}", length(&None), first(vec![1]));
}
