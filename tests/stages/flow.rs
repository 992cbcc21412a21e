fn flow(mut n: u32, text: String) -> &'static str {
    while n > 9 {
        n /= 2;
    }
    if n == 1 {
        drop(text);
    }
    "a \"quoted\" & \\l word"
}

fn two_drops(first: String, second: String, moved: String) {
    drop(moved);
}

fn main() {}
