fn main() {
    let fee: u32;
    if true {
        fee = 1;
    }
    println!("{fee}");
}
