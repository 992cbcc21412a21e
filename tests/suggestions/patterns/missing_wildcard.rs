fn main() {
    match "a" {
        "a" => {
            println!("a");
        }
    }
}
