//! What is said to have decided the type of a variable.

use insta::assert_snapshot;
use testing::{View, reasons};

/// The program, and only those of its reasons that are about a variable.
fn check(program: &str) -> String {
    let all = reasons(View::Types, program);
    let about_variables: Vec<&str> =
        all.lines().filter(|line| line.contains("`x` is `")).map(str::trim).collect();
    format!("{}\n\n{}", program.trim(), about_variables.join("\n"))
}

#[test]
fn a_bound_decides_and_not_the_line_that_next_runs_the_solver() {
    assert_snapshot!(check(
        "
fn f() {
    let x: Vec<_> = \"a b\".split(' ').collect();
    println!(\"hello\");
}"
    ));
}

#[test]
fn each_step_of_a_chain_is_named() {
    assert_snapshot!(check(
        "
fn f() {
    let mut x = None;
    x = Some(Vec::new());
    x = Some(vec![7]);
    let _bytes: Option<Vec<u8>> = x;
}"
    ));
}

#[test]
fn a_default_is_blamed_on_no_line() {
    assert_snapshot!(check(
        "
fn f() {
    let mut x = 0;
    x += 1;
    println!(\"{x}\");
}"
    ));
}

#[test]
fn the_value_that_is_returned_can_decide() {
    assert_snapshot!(check(
        "
fn f() -> u8 {
    let x = 0;
    x
}"
    ));
}

#[test]
fn a_cast_decides_though_it_is_checked_last() {
    assert_snapshot!(check(
        "
fn f() {
    let x = std::ptr::null();
    x as *const u8;
    println!();
}"
    ));
}

#[test]
fn the_length_of_an_array_is_decided_like_a_type() {
    assert_snapshot!(check(
        "
fn f() {
    let x = std::array::from_fn(|_| true);
    let _pair: [bool; 2] = x;
}"
    ));
}

#[test]
fn a_closure_is_settled_by_its_own_line() {
    assert_snapshot!(check("fn f(n: u8) { let x = || n; x(); }"));
}

#[test]
fn an_annotation_with_a_gap_does_not_say_all() {
    assert_snapshot!(check("fn f() { let x: Option<_> = Some(true); }"));
}

#[test]
fn a_bound_that_decides_is_shown_as_it_turned_out() {
    assert_snapshot!(check("fn f(n: i32) { let x = 1; let _ = n + x; }"));
}

#[test]
fn the_argument_that_a_bound_decides_is_shown_though_it_is_the_default() {
    let said = check("fn f(step: u32) { let x = 1; let _ = (step + &step) + [x][0] / 2; }");
    assert!(said.contains("`u32: Add<u32>`"), "{said}");
}

#[test]
fn a_closure_that_writes_its_own_types_is_not_said_to_be_given_them() {
    let said = reasons(View::Types, "fn call<T>(_: impl Fn(T)) {} fn f() { call(|_: u8| ()) }");
    assert!(!said.contains("to fit what is expected"), "{said}");
}
