fn main() {
    let (n,) = &(1,);
    n = &2;
    println!("{n}");
}
