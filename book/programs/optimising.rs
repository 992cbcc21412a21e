fn limit(strict: bool) -> u32 {
    if strict { 10 } else { 99 }
}

fn allowed(n: u32) -> bool {
    n < limit(true)
}

fn main() {
    println!("{}", allowed(7));
}
