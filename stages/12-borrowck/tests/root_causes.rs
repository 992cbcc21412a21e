//! The whole way from a borrow to its error, and the causes that lie elsewhere.

use insta::assert_snapshot;
use testing::{View, reasons, verdict_with_notes};

/// Whether the error puts the conflict down to the checker's limit.
fn is_blamed_on_the_limit(body: &str) -> bool {
    let program = format!(
        "fn f<'a>(list: &'a mut Vec<u8>, kept: &mut &'a u8, early: bool) -> &'a u8 {{ {body} }}"
    );
    let said = verdict_with_notes(&program);
    assert!(said.contains("E0502"), "{said}");
    said.contains("known limit")
}

#[test]
fn a_borrow_that_is_returned_on_another_path_meets_a_limit() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(list: &mut Vec<u8>) -> &u8 {
    if let Some(first) = list.first() {
        return first;
    }
    list.push(0);
    &0
}"
    ));
}

#[test]
fn a_real_conflict_is_not_put_down_to_that_limit() {
    let borrow = "let first = &list[0];";
    assert!(is_blamed_on_the_limit(&format!(
        "{borrow} if early {{ return first }} list.push(0); &0"
    )));

    for rest in [
        "list.push(0); first",
        "if early { return first } list.push(0); let _read = *first; &0",
        "*kept = first; if early { return first } list.push(0); &0",
        "loop { if early { return first } list.push(0) }",
    ] {
        assert!(!is_blamed_on_the_limit(&format!("{borrow} {rest}")), "{rest}");
    }
}

#[test]
fn a_receiver_that_is_borrowed_for_its_own_lifetime_is_the_cause() {
    assert_snapshot!(reasons(
        View::Borrows,
        "struct Parser<'a>(&'a str);
impl<'a> Parser<'a> { fn next(&'a mut self) {} }
fn f() {
    let mut parser = Parser(\"\");
    parser.next();
    parser.next();
}"
    ));
}

#[test]
fn a_call_can_store_a_borrow_in_another_argument() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(mut n: u8) {
    let mut all = Vec::new();
    all.push(&n);
    n += 1;
    drop(all);
}"
    ));
}

#[test]
fn a_boxed_closure_is_static_unless_it_says_otherwise() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(name: &str) -> Box<dyn Fn() -> usize> {
    Box::new(move || name.len())
}"
    ));
}
