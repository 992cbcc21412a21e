//! What THIR writes out that the source only implies.

use insta::assert_snapshot;
use testing::{View, listing};

#[test]
fn a_method_call_borrows_and_dereferences_its_receiver() {
    assert_snapshot!(listing(View::Thir, "fn f(text: String) -> bool { text.is_ascii() }"));
}

#[test]
fn a_constant_pattern_is_taken_apart() {
    assert_snapshot!(listing(
        View::Thir,
        "const ORIGIN: (u8, bool) = (0, true);
fn f(p: &(u8, bool)) { if let &ORIGIN = p {} }"
    ));
}
