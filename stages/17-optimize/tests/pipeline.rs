//! What the passes achieve together.

use cutaway_optimize::trace;

/// The function `f` after every pass.
fn check(program: &str) -> String {
    testing::answer(program, |cx| {
        let trace = trace(cx, testing::item(cx, "f"));
        let mut body = trace.input_of(trace.steps.len()).clone();
        body.sort_blocks();
        let mut listing = mir::listing(cx, &body);
        listing.lines.retain(|line| line.noise.is_none());
        listing
    })
}

#[test]
fn a_branch_that_picks_a_bool_becomes_a_comparison() {
    let program = "pub fn f(a: u8) -> bool { match a { 42 => true, _ => false } }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn inlining_lets_constants_decide_a_branch() {
    let program = "
fn pick(first: bool, a: u8, b: u8) -> u8 { if first { a } else { b } }
pub fn f(x: u8) -> u8 { pick(false, x, 7) }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn an_addition_that_must_overflow_still_panics() {
    let program = "
fn next(n: u8) -> u8 { n + 1 }
pub fn f() -> u8 { next(255) }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn an_intrinsic_about_a_parameter_waits_for_mono() {
    let program = "pub fn f<T>() -> (usize, usize) { (size_of::<u64>(), size_of::<T>()) }";
    insta::assert_snapshot!(check(program));
}
