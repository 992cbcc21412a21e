fn main() {
    let ref n = 1;
    n = &2;
    println!("{n}");
}
