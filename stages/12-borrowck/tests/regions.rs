//! What is found to outlive what.

use insta::assert_snapshot;
use testing::{View, reasons, verdict};

#[test]
fn a_loan_flows_through_each_variable_that_it_is_copied_to() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f() -> u8 {
    let x = 1;
    let r = &x;
    let s = r;
    *s
}"
    ));
}

#[test]
fn a_loan_that_reaches_a_free_region_outlives_its_local() {
    assert_snapshot!(verdict("fn f<'a>() -> &'a u8 { let x = 1; let r = &x; let s = r; s }"));
}

#[test]
fn one_free_region_reaches_another_only_by_a_bound() {
    assert_snapshot!(verdict(
        "fn bound<'a, 'b: 'a>(b: &'b u8) -> &'a u8 { b }
fn free<'a, 'b>(b: &'b u8) -> &'a u8 { b }"
    ));
}

#[test]
fn a_reborrow_depends_on_nothing_before_a_shared_reference() {
    assert_snapshot!(verdict(
        "fn shared<'a, 'b>(r: &'b &'a u8) -> &'a u8 { &**r }
fn unique<'a, 'b>(r: &'b &'a mut u8) -> &'a u8 { &**r }"
    ));
}

#[test]
fn a_closure_leaves_what_it_needs_to_its_parent() {
    assert_snapshot!(verdict(
        "fn same<'a>(a: &'a u8, out: &mut &'a u8) { (|| *out = a)() }
fn other<'a, 'b>(a: &'a u8, out: &mut &'b u8) { (|| *out = a)() }"
    ));
}
