fn main() {
    let (left, right) = (Box::new(10_u8), Box::new(20_u8));
    let (p, q) = (&raw const *left, &raw const *right);
    let moved = p.wrapping_add(q.addr().wrapping_sub(p.addr()));
    println!("{}", moved == q);
    println!("{}", unsafe { *moved });
}
