//! What `show layouts` draws.

use insta::assert_snapshot;
use testing::{View, reasons};

#[test]
fn a_struct_says_what_its_order_saves() {
    assert_snapshot!(reasons(
        View::Layouts,
        "pub struct Loose { pub a: u8, pub big: u32, pub z: u8 }
#[repr(C)]
pub struct Fixed { pub a: u8, pub big: u32, pub z: u8 }"
    ));
}

#[test]
fn an_enum_shows_each_variant_and_the_field_that_lends_its_niche() {
    assert_snapshot!(reasons(
        View::Layouts,
        "pub enum Token { Word { text: (u32, bool, u16) }, Digit(u8), End }
pub enum Turn { Left = -1, Right = 1 }
pub fn f(maybe: Option<Box<u8>>) {}"
    ));
}

#[test]
fn a_closure_is_a_struct_of_its_captures() {
    assert_snapshot!(reasons(
        View::Layouts,
        "pub fn f(mut pair: (u8, u8), gift: Box<u8>) {
    let work = || {
        pair.0 += pair.1;
        drop(gift);
    };
}"
    ));
}

#[test]
fn a_cast_to_dyn_makes_a_wide_pointer_and_a_vtable() {
    assert_snapshot!(reasons(
        View::Layouts,
        "pub trait Animal { fn legs(&self) -> u8 { 4 } }
pub trait Pet: Animal { fn name(&self) {} }
impl Animal for u8 {}
impl Pet for u8 {}
pub fn f(n: &u8) -> &dyn Pet { n }"
    ));
}

#[test]
fn a_generic_function_has_the_types_of_its_instances_and_a_huge_array_is_cut_short() {
    assert_snapshot!(reasons(
        View::Layouts,
        "fn many<T>(all: Option<[T; 1000000]>) {}
pub fn f() { many::<u16>(None) }"
    ));
}
