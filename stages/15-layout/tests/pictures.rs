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

/// Only the futures of the function `f`.
fn futures(function: &str) -> String {
    let program = format!("{function}\nfn pause() -> std::future::Pending<()> {{ todo!() }}");
    let shown = reasons(View::Layouts, &program);
    let pictures = shown.split_once("---\n").expect("the result follows the program").1;
    let own = pictures.split("\n\n").filter(|picture| picture.starts_with("f::{async"));
    format!("{function}\n---\n{}", own.collect::<Vec<_>>().join("\n\n"))
}

#[test]
fn the_states_of_a_future_share_room_but_for_what_two_of_them_hold() {
    assert_snapshot!(futures(
        "pub async fn f(key: u32, unused: u16) -> u32 {
    { let short = [1_u8; 4]; pause().await; short[0] };
    { let long = [2_u8; 12]; pause().await; long[0] };
    key
}"
    ));
}

#[test]
fn two_locals_that_meet_between_their_states_share_no_room() {
    assert_snapshot!(futures(
        "pub async fn f() -> u16 {
    let first = [1_u16; 2];
    pause().await;
    let second = [first[0]; 3];
    pause().await;
    second[0]
}"
    ));
}

#[test]
fn two_private_fields_of_one_name_are_told_apart() {
    let picture = reasons(View::Layouts, "pub fn f(map: std::collections::HashMap<u8, u8>) {}");
    assert_eq!(picture.matches(" len: usize").count(), 1, "{picture}");
    for inner in ["slots.len: ", "tags.len: ", "slots.capacity: ", "tags.capacity: "] {
        assert_eq!(picture.matches(inner).count(), 1, "{picture}");
    }
}

#[test]
fn a_local_of_two_states_shares_its_room_if_that_makes_the_future_smaller() {
    assert_snapshot!(futures(
        "pub async fn f() {
    { let twice = [1_u8; 6]; pause().await; pause().await; twice[0] };
    { let once = [2_u8; 4]; pause().await; once[0] };
}"
    ));
}
