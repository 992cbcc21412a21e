//! The order of fields, and the gaps between them.

use crate::layouts;

#[test]
fn the_most_aligned_field_goes_first() {
    let program = "
struct S { a: u8, b: u32, c: u8 }
type T = S;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn repr_c_keeps_the_order_and_pays_in_padding() {
    let program = "
#[repr(C)] struct S { a: u8, b: u32, c: u8 }
type T = S;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn packed_lowers_the_alignment_and_align_raises_it() {
    let program = "
#[repr(C, packed(2))] struct Tight(u8, u64);
#[repr(align(16))] struct Loose(u8);
type A = Tight;
type B = Loose;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_last_field_that_may_be_unsized_stays_last() {
    let program = "
struct Maybe<T: ?Sized>(u8, T);
struct Always<T>(u8, T);
type A = Maybe<u64>;
type B = Always<u64>;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn one_or_two_scalars_need_no_memory() {
    let program = "
type One = (f64, ());
type Two = (u8, u32);
type Three = (u8, u8, u8);";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_pointer_is_wide_if_its_target_ends_in_something_unsized() {
    let program = "
struct Packet(u8, [u8]);
type Thin = &'static [u8; 4];
type Length = &'static Packet;
type VTable = *const dyn Send;";
    insta::assert_snapshot!(layouts(program));
}

#[test]
fn a_type_can_be_too_big() {
    let program = "type T = [u64; 1 << 58];";
    insta::assert_snapshot!(layouts(program));
}
