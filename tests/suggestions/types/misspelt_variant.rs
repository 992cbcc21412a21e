enum Light {
    Green,
}

fn main() {
    let _light = Light::Gren;
}
