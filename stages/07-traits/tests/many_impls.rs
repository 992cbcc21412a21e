//! Lists of impls that are long enough to be indexed.

use insta::assert_snapshot;
use testing::{View, reasons, verdict};

/// A line with 40 copies of `item`, each with its number for `@`, and then the rest of a program.
fn with_many(item: &str, rest: &str) -> String {
    let items: String = (0..40).map(|number| item.replace('@', &number.to_string())).collect();
    format!("trait Weigh {{}} struct W<T>(T); fn weigh(_: impl Weigh) {{}} {items}{rest}")
}

const WRAPPED: &str = "struct S@; impl Weigh for W<S@> {} ";

/// The text of a snapshot, without the long line.
fn brief(text: String) -> String {
    text.lines().filter(|line| line.len() < 400).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_parameter_or_a_variable_stands_for_a_whole_type() {
    let rest = "
impl<T> Weigh for W<(T, u8)> {}
impl Weigh for W<(Vec<Option<i8>>, bool)> {}
fn exact() { weigh(W(S39)) }
fn parameter() { weigh(W((vec![Some('a')], 1))) }
fn variable() { weigh(W((Default::default(), true))) }";
    assert_snapshot!(brief(verdict(&with_many(WRAPPED, rest))));
}

#[test]
fn a_type_with_no_impl_is_refused() {
    let rest = "\nfn f() { weigh(W(W(S0))) }";
    assert_snapshot!(brief(verdict(&with_many(WRAPPED, rest))));
}

#[test]
fn an_overlap_is_found_whichever_impl_has_the_parameter() {
    let rest = "
impl<T> Weigh for W<(T, u8)> {}
impl<T> Weigh for W<(Vec<S1>, T)> {}
impl Weigh for W<S7> {}";
    assert_snapshot!(brief(verdict(&with_many(WRAPPED, rest))));
}

#[test]
fn a_reason_counts_the_impls_that_the_index_passed_over() {
    let text = reasons(View::Types, &with_many(WRAPPED, "\nfn f() { weigh(W(S0)) }"));
    assert!(text.contains("39 impls, such as `impl Weigh for W<S1>`"), "{text}");
}

#[test]
fn a_method_is_found_among_many_blocks_and_may_be_in_only_one() {
    let rest = "
impl W<u8> { fn m7(&self) {} }
impl W<i8> { fn m8(&self) {} }
fn f(w: W<u8>) { w.m39(); w.m40() }";
    assert_snapshot!(brief(verdict(&with_many("impl W<u8> { fn m@(&self) {} } ", rest))));
}
