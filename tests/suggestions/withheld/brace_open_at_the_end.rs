fn main() {
    if true
        && true {
        println!("one");
    }
