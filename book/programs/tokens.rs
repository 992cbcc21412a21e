fn main() {
    let a = 1.5;
    let b = 1..5;
    let c = 1.max(5);
    let d = (0, (1, 5)).1.1;
    println!("{a} {b:?} {c} {d}");
}
