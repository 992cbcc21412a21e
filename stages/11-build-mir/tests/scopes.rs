//! Where drops are written.

use insta::assert_snapshot;
use testing::{View, listing, verdict};

#[test]
fn every_way_out_drops_in_reverse_order() {
    assert_snapshot!(listing(
        View::Mir,
        "fn f(early: bool) {
    let a = String::new();
    if early { return }
    let b = String::new();
}"
    ));
}

#[test]
fn only_a_borrow_of_an_inert_constant_is_promoted() {
    assert_snapshot!(verdict(
        "fn plain() -> &'static [u8] { &[1, 2 + 3] }
fn may_fail() -> &'static u8 { &(1 / (1 - 1)) }
fn cell() -> &'static std::cell::Cell<u8> { &std::cell::Cell::new(1) }"
    ));
}
