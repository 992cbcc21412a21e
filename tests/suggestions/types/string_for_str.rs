fn greet(name: &str) {
    println!("{name}");
}

fn main() {
    let name = String::from("Ada");
    greet(name);
}
