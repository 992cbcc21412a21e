//! What the machine refuses to do, each beside the nearest thing that it allows.

use testing::verdict;

#[test]
fn a_pointer_cannot_walk_out_of_its_allocation() {
    let program = "
const LAST: u8 = unsafe { *[1_u8, 2].as_ptr().wrapping_add(1) };
const PAST: u8 = unsafe { *[1_u8, 2].as_ptr().wrapping_add(2) };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_pointer_may_be_moved_to_just_past_the_end() {
    let program = "
const END: () = unsafe { [1_u8, 2].as_ptr().add(2); };
const BEYOND: () = unsafe { [1_u8, 2].as_ptr().add(3); };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_pointer_does_not_outlive_its_local() {
    let program = "
const INSIDE: u8 = { let x = 1_u8; let p = &raw const x; unsafe { *p } };
const AFTER: u8 = { let p = { let x = 1_u8; &raw const x }; unsafe { *p } };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_byte_must_be_written_before_it_is_read() {
    let program = "
union U { small: u8, large: u16 }
const WRITTEN: u8 = unsafe { U { large: 1 }.small };
const HALF: u16 = unsafe { U { small: 1 }.large };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn a_char_is_never_a_surrogate() {
    let program = "
const BEFORE: char = unsafe { std::mem::transmute(0xd7ff_u32) };
const AMONG: char = unsafe { std::mem::transmute(0xd800_u32) };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn the_finished_value_is_checked_behind_references_too() {
    let program = "
const TRUE: &bool = unsafe { std::mem::transmute(&1_u8) };
const THREE: &bool = unsafe { std::mem::transmute(&3_u8) };";
    insta::assert_snapshot!(verdict(program));
}

#[test]
fn only_a_plain_copy_may_overlap() {
    let program = "
const MOVED: () = unsafe { let mut a = [0_u8; 3]; let p = a.as_mut_ptr(); p.copy_to(p.add(1), 2) };
const WRONG: () = unsafe { let mut a = [0_u8; 3]; let p = a.as_mut_ptr(); p.copy_to_nonoverlapping(p.add(1), 2) };";
    insta::assert_snapshot!(verdict(program));
}
