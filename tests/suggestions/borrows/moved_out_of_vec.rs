fn main() {
    let names = vec![String::new()];
    let first = names[0];
    println!("{first}");
}
