fn main() {
    let list = [1.0, 2.0];
    let total: f64 = list.iter().sum();
    println!("{}", total / list.len());
}
