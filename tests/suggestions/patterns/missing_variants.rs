enum Color {
    Red,
    Green,
    Blue,
}

fn name(color: Color) -> &'static str {
    match color {
        Color::Red => "red",
    }
}

fn main() {
    name(Color::Red);
    name(Color::Green);
    name(Color::Blue);
}
