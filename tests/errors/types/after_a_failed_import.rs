// A name whose import failed gets no more errors, and the rest is checked to the end.

use std::collections::Dictionary; //~ E0432

fn uses_it(words: Dictionary) -> usize {
    words.len()
}

fn mistyped() -> u8 {
    true //~ E0308
}

fn moved(text: String) -> (String, String) {
    (text, text) //~ E0382
}

fn main() {}
