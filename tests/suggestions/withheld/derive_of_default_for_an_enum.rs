enum Color {
    Red,
}

fn main() {
    let _color: Color = Default::default();
}
