//! What the builder says of the code that it writes.

use testing::{View, reasons};

/// Each reason that has `words` in it, after the line that it is told at.
fn told(words: &str, program: &str) -> Vec<(String, String)> {
    let listing = reasons(View::Mir, program);
    let lines: Vec<&str> = listing.lines().map(str::trim).collect();
    let pairs = lines.windows(2).filter(|pair| pair[1].contains(words));
    pairs.map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect()
}

#[test]
fn variables_that_die_together_each_have_the_reason_for_their_own_drop() {
    let told = told("scope ends", "pub fn f() { let a = String::new(); let a = Box::new(1_u8); }");
    assert_eq!(told.len(), 2, "{told:?}");
    assert!(told[0].0.starts_with("drop(a#2)") && told[0].1.contains("`Box<u8>`"), "{told:?}");
    assert!(told[1].0.starts_with("drop(a)") && told[1].1.contains("`String`"), "{told:?}");
}

#[test]
fn a_constant_is_checked_for_a_reason_of_its_own() {
    let told = told("is checked", "pub const N: u8 = 1 + 2;");
    assert!(told[0].1.ends_with("because a constant must never overflow"), "{told:?}");
}
