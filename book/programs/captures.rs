fn main() {
    let mut point = (0_u32, 0_u32);
    let step = 5;
    let mut walk = || point.0 += step;
    walk();
    println!("{point:?}");
}
