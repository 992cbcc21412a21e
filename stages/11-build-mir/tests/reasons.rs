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

#[test]
fn each_switch_of_a_match_has_its_own_reason() {
    let program = "pub fn f(make: fn() -> Option<bool>) -> u8 {
        match make() { Some(true) => 0, Some(false) => 1, None => 2 }
    }";
    let told = told("one test of", program);
    assert_eq!(told.len(), 2, "{told:?}");
    assert!(
        told[0].0.starts_with("switchInt(move") && told[0].1.contains("`Option<bool>`"),
        "{told:?}"
    );
    assert!(told[1].0.contains("as Some).0") && told[1].1.contains("the `bool`"), "{told:?}");
}

#[test]
fn a_closure_is_not_said_to_be_moved_for_what_it_captures() {
    let told =
        told("is moved", "pub fn f(name: String) { let _outer = || { let _inner = || name; }; }");
    assert!(
        told.iter().any(|(_, why)| why.contains("something that `|| name` captures")),
        "{told:?}"
    );
}

#[test]
fn code_that_a_macro_pieces_together_is_not_misquoted() {
    let program = "macro_rules! add { ($a:ident, $b:ident) => { $a + $b } }
        pub fn f(x: u8, y: u8) -> u8 { add!(x, y) * 2 }";
    let told = told("must fit", program);
    assert!(told.iter().all(|(line, _)| line.contains("MulWithOverflow")), "{told:?}");
}

#[test]
fn a_call_late_in_a_long_chain_is_quoted_by_its_end() {
    let program = "pub fn f(numbers: &[u8]) -> usize {
        1 + [numbers.iter().copied().filter(u8::is_ascii).map(usize::from).count()][0]
    }";
    let said = reasons(View::Thir, program);
    assert!(said.contains("`….count()` calls"), "{said}");
}
