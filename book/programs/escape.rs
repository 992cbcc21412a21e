fn pick<'a, 'b>(a: &'a u8, b: &'b u8) -> &'a u8 {
    if *a > *b { a } else { b }
}

fn main() {
    pick(&1, &2);
}
