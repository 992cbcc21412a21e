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

#[test]
fn two_drops_of_one_temporary_each_keep_their_own_reason() {
    let said = reasons(
        View::Drops,
        "fn f(next: fn() -> Option<String>) { while let Some(_text) = next() {} }",
    );
    let lines: Vec<&str> = said.lines().map(str::trim).collect();
    let line_of = |words: &str| {
        let is_it = |pair: &&[&str]| pair[1].contains("`next()`") && pair[1].contains(words);
        lines.windows(2).find(is_it).unwrap_or_else(|| panic!("{said}"))[0]
    };
    assert!(line_of("is certain").starts_with("drop("), "{said}");
    assert!(!line_of("is removed").starts_with("drop("), "{said}");
}

#[test]
fn the_body_of_a_future_drops_only_the_captures_that_are_left() {
    assert_snapshot!(reasons(
        View::Drops,
        "fn f(kept: String, given: String) -> impl Future {
            async move { drop(given); kept.len() }
        }
        async fn g(count: u8) -> u8 { let text = String::new(); count }
        async fn h(text: String) {}"
    ));
}
