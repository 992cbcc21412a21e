//! Replacing a letter, a word and a class of characters.

use std::hint::black_box;

fn main() {
    let text = "the quick brown fox jumps over the lazy dog, and then it sleeps. ".repeat(300);
    let mut total = 0;
    for _ in 0..1_000 {
        let text = black_box(&text);
        total += black_box(text.replace(' ', "_")).len();
        total += black_box(text.replace('o', "00")).len();
        total += black_box(text.replace("the", "a")).len();
        total += black_box(text.replace([',', '.'], "")).len();
    }
    println!("{total}");
}
