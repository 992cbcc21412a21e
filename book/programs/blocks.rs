fn larger(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}

fn pick(list: &[u32], at: usize) -> u32 {
    list[at] + 1
}

fn smear(mut n: u32, mask: u32) -> u32 {
    while n < 100 {
        n |= mask;
    }
    n
}

fn main() {
    println!("{}", larger(pick(&[1], 0), smear(1, 128)));
}
