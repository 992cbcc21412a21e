fn greet(name: &str) {
    println!("hello, {name}");
}

fn main() {
    let name = String::from("Ada");
    greet(name);
}
