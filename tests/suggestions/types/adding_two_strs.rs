fn main() {
    let both = "a" + "b";
    println!("{both}");
}
