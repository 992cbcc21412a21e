//! How long a loan lives, and what it forbids.

use insta::assert_snapshot;
use testing::{View, listing, verdict};

#[test]
fn a_loan_ends_at_its_last_use_on_each_path() {
    assert_snapshot!(listing(
        View::Borrows,
        "fn f(mut x: u8, early: bool) -> u8 {
    let r = &x;
    if early {
        x = 2;
        return x;
    }
    *r
}"
    ));
}

#[test]
fn two_fields_are_apart_and_two_indices_are_not() {
    assert_snapshot!(verdict(
        "fn fields(p: &mut (u8, u8)) { let a = &p.0; p.1 = 1; drop(a); }
fn indices(p: &mut [u8; 2]) { let a = &p[0]; p[1] = 1; drop(a); }"
    ));
}

#[test]
fn a_destructor_keeps_a_loan_alive() {
    assert_snapshot!(verdict(
        "struct Guard<'a>(&'a u8);
impl Drop for Guard<'_> { fn drop(&mut self) {} }
fn plain(mut x: u8) { let _held = vec![&x]; x = 1; }
fn guarded(mut x: u8) { let _held = Guard(&x); x = 1; }"
    ));
}

#[test]
fn an_async_fn_is_listed_once() {
    assert_snapshot!(listing(
        View::Borrows,
        "async fn f(text: String) -> usize {
    let view = &text;
    async {}.await;
    view.len()
}"
    ));
}

#[test]
fn a_write_below_the_last_use_conflicts_if_a_loop_leads_back() {
    assert_snapshot!(verdict(
        "fn once(mut x: u8) { let r = &x; let _n = *r; x = 1; }
fn again(mut x: u8) { let r = &x; loop { let _n = *r; x = 1; } }
fn above(mut x: u8) { let mut r = &0; loop { x = 1; let _n = *r; r = &x; } }"
    ));
}
