fn main() {
    let name = Some(String::new());
    if let Some(text) = name {
        println!("{text}");
    }
    println!("{name:?}");
}
