fn main() {
    let Some(n) = Some(1);
    println!("{n}");
}
