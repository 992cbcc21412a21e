//! The passes that rest on a dataflow analysis: what they may conclude, and what they may not.

use crate::run;

#[test]
fn a_constant_survives_a_join_only_if_every_path_agrees() {
    let program = "pub fn f(c: bool) -> u8 { let a = 1; let mut b = 2; if c { b = 3 } a ^ b }";
    insta::assert_snapshot!(run("ConstProp", program));
}

#[test]
fn nothing_is_known_of_a_borrowed_local() {
    let program = "pub fn f(g: fn(&mut u8)) -> u8 { let mut a = 1; let b = 2; g(&mut a); a ^ b }";
    insta::assert_snapshot!(run("ConstProp", program));
}

#[test]
fn a_copy_stops_holding_when_its_source_changes() {
    let program =
        "pub fn f(mut a: u8, b: u8) -> u8 { let old = a; let same = b; a = !a; old ^ same ^ a }";
    insta::assert_snapshot!(run("CopyProp", program));
}

#[test]
fn a_store_that_the_next_turn_of_a_loop_reads_is_live() {
    let program = "pub fn f(mut n: u8, mut last: u8) -> u8 { let mut dead; while n != last { last = n; dead = !n; n >>= 1 } n }";
    insta::assert_snapshot!(run("DeadStoreElimination", program));
}
