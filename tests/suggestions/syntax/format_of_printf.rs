fn main() {
    println!("%d", 1);
}
