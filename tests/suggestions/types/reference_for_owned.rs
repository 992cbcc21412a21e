fn first(names: &[String]) -> String {
    let name = &names[0];
    name
}

fn main() {
    first(&[String::new()]);
}
