//! Each program has a function `question`, and the types of its two parameters are related.

use base::HirId;
use cutaway_traits::regions::Constraints;
use insta::assert_snapshot;
use types::*;

use crate::Question;

/// Makes the two types equal, with a variable for each type parameter.
fn unify(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut question = Question::new(cx);
        let inputs = question.inputs();
        let is_ok = question.infer.unify(inputs[0], inputs[1]).is_ok();
        format!("{}\n{}", if is_ok { "unified" } else { "mismatch" }, question.bindings())
    })
}

/// What must outlive what, for the first type to stand in for the second.
fn subtype(program: &str) -> String {
    testing::answer(program, |cx| {
        let def = testing::item(cx, "question");
        let inputs = cx.fn_sig(def).inputs;
        let mut constraints = Constraints::new(cx, HirId::of_owner(def).into());
        constraints.flows_into(inputs[0], inputs[1]);
        constraints.complete();

        let unmet = constraints.unmet();
        let lines: Vec<String> =
            unmet.iter().map(|it| format!("{}: {}", it.longer, it.shorter)).collect();
        if lines.is_empty() { "needs nothing".to_owned() } else { lines.join("\n") }
    })
}

#[test]
fn variables_on_both_sides_are_bound() {
    let program = "fn question<A, B>(_: (Vec<A>, u8), _: (Vec<bool>, B)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn a_variable_is_followed_through_another() {
    let program = "fn question<A, B>(_: (A, B), _: (Vec<B>, u16)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn a_mismatch_takes_back_what_was_bound_before_it() {
    let program = "fn question<A>(_: (A, bool), _: (u8, char)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn a_variable_has_one_value() {
    let program = "fn question<A>(_: (A, A), _: (u8, u16)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn no_type_contains_itself() {
    let program = "fn question<A>(_: A, _: Vec<A>) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn the_occurs_check_looks_through_bound_variables() {
    let program = "fn question<A, B>(_: (A, B), _: (Vec<B>, Vec<A>)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn the_length_of_an_array_is_unified_too() {
    let program = "fn question<A, const N: usize>(_: [A; 3], _: [u8; N]) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn a_shared_reference_is_not_a_mutable_one() {
    let program = "fn question<A>(_: &A, _: &mut u8) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn lifetimes_never_make_it_fail() {
    let program = "fn question<'a, A>(_: (&'a str, A), _: (&'static str, u8)) {}";
    assert_snapshot!(unify(program));
}

#[test]
fn shared_references_are_covariant() {
    let program = "fn question<'a, 'b, 'c, 'd>(_: &'a &'b u8, _: &'c &'d u8) {}";
    assert_snapshot!(subtype(program));
}

#[test]
fn what_is_behind_a_mutable_reference_is_invariant() {
    let program = "fn question<'a, 'b, 'c, 'd>(_: &'a mut &'b u8, _: &'c mut &'d u8) {}";
    assert_snapshot!(subtype(program));
}

#[test]
fn the_input_of_a_function_is_contravariant() {
    let program = "fn question<'a, 'b>(_: fn(&'a u8), _: fn(&'b u8)) {}";
    assert_snapshot!(subtype(program));
}

#[test]
fn a_function_for_every_lifetime_does_for_one() {
    let program = "fn question(_: for<'a> fn(&'a u8), _: fn(&'static u8)) {}";
    assert_snapshot!(subtype(program));
}

#[test]
fn a_function_for_one_lifetime_does_not_do_for_all() {
    let program = "fn question(_: fn(&'static u8), _: for<'a> fn(&'a u8)) {}";
    assert_snapshot!(subtype(program));
}
