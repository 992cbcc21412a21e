enum Color {
    Red,
}

fn main() {
    let _color = Red;
}
