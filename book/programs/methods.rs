fn shout(text: &str) -> String {
    text.to_uppercase()
}

fn main() {
    let name = Box::new(String::from("ada"));
    let count = name.len();
    let loud = shout(&name);
    println!("{count} {loud}");
}
