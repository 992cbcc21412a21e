//! Programs in; the `hir` listing with its reasons, or the errors, out.

use hir::HirQueries;
use query::Cx;
use testing::View;

fn check(program: &str) -> String {
    testing::unchecked(program, |cx| {
        let (watched, _) = cx.explain::<hir::queries::lowered>(());
        assert_eq!(cx.lowered(), watched, "watching should not change the result");
    });
    testing::reasons(View::Hir, program)
}

#[test]
fn programs_get_the_error_that_rustc_gives() {
    testing::check_cases(include_str!("cases.txt"), |cx| {
        cx.lowered();
    });
}

#[test]
fn for_calls_next_in_a_loop() {
    insta::assert_snapshot!(check("fn f() { 'rows: for i in 0..3 { continue 'rows; } }"));
}

#[test]
fn while_let_is_an_if_in_a_loop() {
    insta::assert_snapshot!(check("fn f(mut v: Vec<u8>) { while let Some(_) = v.pop() {} }"));
}

#[test]
fn a_question_mark_returns_the_failure() {
    insta::assert_snapshot!(check("fn f(x: Option<u8>) -> Option<u8> { Some(x?) }"));
}

#[test]
fn if_let_stays_and_parentheses_go() {
    insta::assert_snapshot!(check(
        "fn f(x: Option<u8>) { if let Some(n) = x { ((n) + (1 * 2)) * 3; (..=n, n..=9, ..); } }"
    ));
}

#[test]
fn only_an_assignment_to_a_pattern_is_taken_apart() {
    insta::assert_snapshot!(check(
        "fn f(mut a: u8, mut b: [u8; 2]) { (a, [_, .., b[0]]) = (1, b); (a) = 2; }"
    ));
}

#[test]
fn elided_lifetimes_are_written_out() {
    insta::assert_snapshot!(check(
        "struct Words<'a>(&'a str);
impl Words<'_> { fn get(&self, key: &str) -> &str { self.0 } }
fn apply(words: Words, f: fn(&str) -> &str) -> &str { f(words.0) }"
    ));
}

#[test]
fn impl_trait_is_a_parameter_or_an_opaque_type() {
    insta::assert_snapshot!(check("fn f(g: impl Fn(&u8) -> bool) -> impl Copy { g(&1) }"));
}

#[test]
fn only_a_computed_length_is_a_body_of_its_own() {
    insta::assert_snapshot!(check("const N: usize = 1;\nstruct S([u8; 2], [u8; N], [u8; 2 * N]);"));
}

#[test]
fn moving_a_function_changes_only_its_source_map() {
    let lowered = |cx: &Cx| {
        let f = testing::item(cx, "f");
        (cx.owned_item(f), cx.hir_body(f), cx.source_map(f))
    };
    let (item, body, map) = testing::unchecked("fn f(x: u8) -> u8 { x + 1 }", lowered);
    let (moved_item, moved_body, moved_map) =
        testing::unchecked("fn g() { 1; }\nfn f(x: u8) -> u8 { x + 1 }", lowered);

    assert!(body.is_some());
    assert_eq!(item, moved_item);
    assert_eq!(body, moved_body);
    assert_ne!(map, moved_map);
}
