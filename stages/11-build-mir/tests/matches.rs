//! How patterns become branches.

use insta::assert_snapshot;
use testing::{View, listing, reasons};

#[test]
fn one_switch_sorts_the_rows_that_test_one_place() {
    assert_snapshot!(reasons(
        View::Mir,
        "fn f(p: (Option<u8>, u8)) -> u8 {
    match p {
        (Some(x), 0) => x,
        (None, _) => 1,
        (_, 1) => 2,
        _ => 3,
    }
}"
    ));
}

#[test]
fn alternatives_bind_apart_and_share_their_arm() {
    assert_snapshot!(listing(
        View::Mir,
        "fn f(r: Result<u8, u8>) -> u8 { match r { Ok(n) | Err(n) => n } }"
    ));
}

#[test]
fn a_guard_that_says_no_goes_on_to_the_next_row() {
    assert_snapshot!(listing(
        View::Mir,
        "fn f(n: u8, yes: bool) -> u8 { match n { 0 if yes => 1, _ => 2 } }"
    ));
}
