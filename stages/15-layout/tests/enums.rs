//! Tags and niches.

use crate::layouts;

#[test]
fn a_niche_saves_the_tag() {
    let program = "
type Number = Option<u32>;
type Reference = Option<&'static u32>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_niche_is_used_only_if_it_is_smaller() {
    let program = "
enum Token { Word(u16, bool), Digit(u8), End }
enum Longer { Word(u16, bool, bool), Digit(u8), End }
type A = Token;
type B = Longer;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn what_is_left_of_a_niche_is_lent_again() {
    let program = "type T = Option<Option<bool>>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_niche_can_run_out() {
    let program = "type T = Option<Option<&'static u8>>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_smaller_variant_can_go_after_the_niche() {
    let program = "
enum E { Two(&'static u8, u64), One(u64) }
type T = E;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_cell_lends_no_niche() {
    let program = "type T = Option<std::cell::Cell<bool>>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn an_impossible_variant_needs_no_tag() {
    let program = "type T = Result<u16, std::convert::Infallible>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_tag_is_the_smallest_integer_that_holds_every_discriminant() {
    let program = "
enum Byte { A = 255, B = 0 }
enum Signed { A = -1, B = 128 }
#[repr(C)] enum Int { A, B }
type A = Byte;
type B = Signed;
type C = Int;";
    insta::assert_snapshot!(layouts(program));
}
