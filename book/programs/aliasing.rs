fn main() {
    let mut total = 0;
    let p = &raw mut total;
    let a = unsafe { &mut *p };
    let b = unsafe { &mut *p };
    *a = 1;
    *b = 2;
    println!("{total}");
}
