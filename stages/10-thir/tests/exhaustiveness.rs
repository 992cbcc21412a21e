//! Which values a `match` is said to miss.

use insta::assert_snapshot;
use testing::verdict;

#[test]
fn an_unmentioned_constructor_is_tried_first() {
    assert_snapshot!(verdict(
        "fn f(pair: (Option<u8>, bool)) { match pair { (Some(0), _) | (_, true) => {} } }"
    ));
}

#[test]
fn columns_are_judged_together() {
    assert_snapshot!(verdict(
        "fn f(pair: (bool, bool)) { match pair { (true, true) | (false, false) => {} } }"
    ));
}

#[test]
fn a_range_is_cut_where_patterns_start_and_end() {
    assert_snapshot!(verdict("fn f(n: i8) { match n { ..0 | 1..=9 | 20.. => {} } }"));
}

#[test]
fn a_guard_covers_nothing() {
    assert_snapshot!(verdict("fn f(b: bool) { match b { true if b => {} false => {} } }"));
}

#[test]
fn long_slices_count_as_one_length() {
    assert_snapshot!(verdict(
        "fn f(s: &[bool]) { match s { [] | [true, ..] | [.., true] => {} } }"
    ));
}

#[test]
fn only_an_open_range_covers_the_end_of_usize() {
    assert_snapshot!(verdict(
        "fn open(n: usize) { match n { 0.. => {} } }
fn closed(n: usize) { match n { 0..=usize::MAX => {} } }"
    ));
}

#[test]
fn an_empty_variant_needs_an_arm_only_behind_a_pointer() {
    assert_snapshot!(verdict(
        "enum Never {}
fn owned(r: Result<u8, Never>) { let Ok(_) = r; }
fn borrowed(r: &Result<u8, Never>) { let Ok(_) = *r; }"
    ));
}

#[test]
fn an_arm_is_unreachable_only_if_those_above_take_all_of_it() {
    assert_snapshot!(verdict(
        "#![deny(unreachable_patterns)]
fn f(n: Option<u8>) {
    match n {
        Some(0..=9) => {}
        Some(5) => {}
        Some(5..=10) => {}
        _ => {}
    }
}"
    ));
}

#[test]
fn an_arm_is_covered_by_arms_that_test_more_or_less_than_it() {
    let program = "fn f(pair: (Option<bool>, u8)) {
    match pair {
        (Some(true), _) => {}
        (Some(false), _) => {}
        (Some(_), 1) => {}
        (_, 2) => {}
        (None, 2) => {}
        (None, _) => {}
    }
}";
    assert_snapshot!(verdict(&format!("#![deny(unreachable_patterns)] {program}")));
}
