fn main() {
    let price: f64 = 3;
    println!("{price}");
}
