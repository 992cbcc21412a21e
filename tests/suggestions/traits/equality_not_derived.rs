enum Color {
    Red,
    Green,
}

fn main() {
    if Color::Red == Color::Green {
        println!("same");
    }
}
