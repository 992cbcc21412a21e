//! What the passes say of their work.

use crate::run;

#[test]
fn a_temporary_is_described_by_its_source_and_alike_reasons_are_counted() {
    let said = run("CopyProp", "pub fn f(a: u8, b: u8) -> u8 {\n    (a ^ b) & (b | a)\n}");
    let reasons: Vec<&str> = said.lines().filter(|line| line.contains("why")).collect();
    assert_eq!(reasons.len(), 1, "{said}");
    assert!(reasons[0].contains("(a temporary for `a`) is a copy of `a`"), "{said}");
    assert!(reasons[0].ends_with("[and 3 more like it on line 2]"), "{said}");
}

#[test]
fn a_local_that_is_only_dropped_is_not_called_borrowed() {
    let program = "pub fn f(make: fn() -> String) { let a = make(); let b = a; }";
    let said = run("DestinationPropagation", program);
    assert!(said.contains("`b` has its address taken to be dropped"), "{said}");
    assert!(!said.contains("borrowed"), "{said}");
}

#[test]
fn a_cleanup_names_what_it_drops() {
    let said = run("RemoveNoopLandingPads", "pub fn f(name: String, work: fn()) { work() }");
    assert!(said.contains("may have to drop `name`"), "{said}");
}

#[test]
fn a_cleanup_is_not_said_to_drop_what_was_moved() {
    let program = "pub fn f(name: String, kept: String, go: bool, take: fn(String)) {
        if go { take(name) }
    }";
    let said = run("RemoveNoopLandingPads", program);
    assert!(said.lines().any(|line| line.ends_with("may have to drop `kept`")), "{said}");
}

#[test]
fn what_only_serves_a_test_is_not_called_the_value_of_the_expression() {
    let said = run(
        "ConstProp",
        "pub fn f() -> u8 { let n = Some(1); match n { Some(_) => 1, None => 0 } }",
    );
    assert!(said.contains("(a discriminant, read for `n`) is always 1_isize"), "{said}");
}
