fn first<'a>(a: &'a u8, _b: &u8) -> &'a u8 {
    a
}

fn main() {
    let mut x = 1;
    let mut y = 2;
    let r = first(&x, &y);
    y = 3;
    let copy = *r;
    x = 4;
    println!("{x} {y} {copy}");
}
