fn visit(n: u32) {
    if n % 100 == 0 && !shapes::Odd::is(n) {
        println!("{n}");
    }
}

fn main() {
    for n in 1..=300 {
        visit(n);
    }
}
