//! What becomes of each drop.

use insta::assert_snapshot;
use testing::{View, listing, reasons};

#[test]
fn a_value_that_is_always_there_is_dropped() {
    assert_snapshot!(reasons(View::Drops, "fn f(text: String) {}"));
}

#[test]
fn a_value_that_is_always_moved_is_not() {
    assert_snapshot!(reasons(View::Drops, "fn f(text: String) -> String { text }"));
}

#[test]
fn a_value_that_is_sometimes_moved_gets_a_flag() {
    assert_snapshot!(reasons(
        View::Drops,
        "fn f(text: String, early: bool) { if early { drop(text) } }"
    ));
}

#[test]
fn a_value_that_is_partly_moved_is_dropped_in_parts() {
    assert_snapshot!(reasons(View::Drops, "fn f(pair: (String, String)) -> String { pair.0 }"));
}

#[test]
fn a_box_whose_contents_are_moved_frees_only_its_memory() {
    assert_snapshot!(listing(View::Drops, "fn f(boxed: Box<String>) -> String { *boxed }"));
}
