struct User {
    name: String,
}

fn main() {
    let name = String::new();
    let user = User { name };
    println!("{name} {}", user.name);
}
