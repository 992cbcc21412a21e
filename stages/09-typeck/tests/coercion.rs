//! The steps that a coercion records, and where there is none.

use insta::assert_snapshot;
use testing::{View, listing, verdict};

#[test]
fn a_reference_is_dereferenced_until_it_fits() {
    let program = "fn f(name: &Box<String>) -> &str { name }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn a_mutable_reference_is_reborrowed_and_not_moved() {
    let program = "fn f(count: &mut u8) { let _again: &mut u8 = count; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn an_array_unsizes_to_a_slice() {
    let program = "fn f(bytes: &[u8; 2]) { let _all: &[u8] = bytes; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn a_box_unsizes_to_an_object() {
    let program = "fn f(byte: Box<u8>) { let _any: Box<dyn Send> = byte; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn a_function_becomes_a_pointer_and_then_an_unsafe_one() {
    let program = "fn f() { let _pointer: unsafe fn() = f; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn never_stands_for_any_type() {
    let program = "fn f() { let _byte: u8 = return; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn two_functions_in_an_array_meet_as_pointers() {
    let program = "fn f() { [u8::min, u8::max]; }";
    assert_snapshot!(listing(View::Types, program));
}

#[test]
fn a_pointer_never_gains_mut() {
    let program = "
fn loses(count: &mut u8) -> *const u8 { count }
fn gains(count: &u8) -> *mut u8 { count }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn nothing_inside_another_type_is_coerced() {
    let program = "
fn built(name: &String) -> Option<&str> { Some(name) }
fn whole(name: Option<&String>) -> Option<&str> { name }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn only_a_closure_with_no_captures_becomes_a_pointer() {
    let program = "
fn plain() -> fn() -> u8 { || 1 }
fn capturing(n: u8) -> fn() -> u8 { move || n }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_missing_trait_of_an_object_is_no_mismatch() {
    let program = "fn f(raw: &*const u8) -> &dyn Send { raw }";
    assert_snapshot!(verdict(program));
}
