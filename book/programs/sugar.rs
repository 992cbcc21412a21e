fn digit(text: &str) -> Option<u32> {
    text.chars().next()?.to_digit(10)
}

fn halve(mut n: u32) -> u32 {
    while n > 9 {
        n /= 2;
    }
    n
}

fn trimmed(text: &str) -> &str {
    text.trim()
}

fn main() {
    println!("{:?}", digit(trimmed(" 7")).map(halve));
}
