fn main() {
    let word = String::new();
    match word {
        "a" => {}
        _ => {}
    }
}
