//! Programs in; the lints that they deny, out.

use testing::verdict;

#[test]
fn the_innermost_attribute_sets_the_level() {
    let program = "
#![deny(unused)]
fn a() {}
#[allow(dead_code)] fn b() {}";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn what_only_dead_code_calls_is_dead() {
    let program = "
#![deny(dead_code)]
pub fn root() { live() }
fn live() {}
fn dead() { called_by_dead() }
fn called_by_dead() {}";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_pattern_neither_builds_a_variant_nor_reads_a_field_with_a_wildcard() {
    let program = "
#![deny(dead_code)]
enum Shape { Dot(u8), Line(u32) }
pub fn f() { match Shape::Dot(1) { Shape::Line(_) => {} Shape::Dot(_) => {} } }";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_check_that_must_fail_is_reported_unless_it_cannot_be_reached() {
    let program = "
pub fn f() -> u8 { let row = [1, 2, 3]; row[5] }
pub fn g() -> u8 { let row = [1, 2, 3]; if false { row[5] } else { row[2] } }";
    insta::assert_snapshot!(verdict(program));
}
