fn name() {
    return String::from("Ada");
}

fn main() {
    name();
}
