//! Programs in; the `hir` listing with its reasons, or the errors, out.

#[path = "../../04-resolve/tests/front_end/mod.rs"]
mod front_end;

use base::Anchor;
use hir::HirQueries;
use query::{Cx, Providers};

fn provide(providers: &mut Providers) {
    resolve::provide(providers);
    cutaway_lower::provide(providers);
}

fn run_stage(cx: &Cx) {
    cx.lowered();
}

fn check(source: &str) -> String {
    let cx = front_end::compiler(source);
    let (lowered, reasons) = cx.explain::<hir::queries::lowered>(());
    assert_eq!(cx.lowered(), lowered, "watching should not change the result");
    assert_eq!(cx.diagnostics(), []);
    let mut text = format!("{source}\n---\n");
    for &owner in &lowered.owners[1..] {
        let is_own = |at| matches!(at, Anchor::Origin(origin) if origin.node.owner == owner);
        let mut listing = cutaway_lower::listing(&cx, owner);
        listing.attach(reasons.iter().filter(|reason| is_own(reason.anchor)).cloned().collect());
        text += &listing.to_string();
    }
    text
}

#[test]
fn programs_get_the_error_that_rustc_gives() {
    front_end::check_cases(include_str!("cases.txt"));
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
    let f = base::DefId::crate_root(base::Symbol::new("test")).child(base::Symbol::new("f"), 0);
    let before = front_end::compiler("fn f(x: u8) -> u8 { x + 1 }");
    let after = front_end::compiler("fn g() { 1; }\nfn f(x: u8) -> u8 { x + 1 }");
    assert!(before.hir_body(f).is_some());
    assert_eq!(
        (before.owned_item(f), before.hir_body(f)),
        (after.owned_item(f), after.hir_body(f))
    );
    assert_ne!(before.source_map(f), after.source_map(f));
}
