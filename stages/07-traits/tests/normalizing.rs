//! Associated types. The parameters of each function `question` have the types to normalize.

use cutaway_traits::Cause;
use insta::assert_snapshot;
use types::*;

use crate::Question;

/// As inside the function, where its bounds are assumed.
fn inside(program: &str) -> String {
    testing::answer(program, |cx| {
        let def = testing::item(cx, "question");
        let line = |ty| format!("{}\n", cx.normalize(cx.typing_env(def), ty));
        cx.fn_sig(def).inputs.iter().map(line).collect::<String>()
    })
}

/// With a variable for the type parameter, which is then found to be `Vec<u8>`.
fn before_and_after(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut question = Question::new(cx);
        let [projection, vector] = question.inputs()[..] else { panic!("two parameters") };
        let result = question.infer.normalize(projection, &Cause::default());
        let before = format!("before: {result}\n{}", question.solve());

        question.infer.unify(question.args.type_at(0), vector).expect("a variable can be anything");
        let left = question.solve();
        format!("{before}after: {}\n{left}", question.infer.resolve(result))
    })
}

#[test]
fn an_impl_says_what_the_type_is() {
    let program = "fn question(_: <Vec<u8> as IntoIterator>::Item) {}";
    assert_snapshot!(inside(program));
}

#[test]
fn the_arguments_are_normalized_first() {
    let program = "
type Item<T> = <T as IntoIterator>::Item;
fn question(_: Option<Item<Item<Vec<Vec<u8>>>>>) {}
";
    assert_snapshot!(inside(program));
}

#[test]
fn a_bound_says_what_the_type_is() {
    let program = "fn question<I: Iterator<Item = u8>>(_: I::Item) {}";
    assert_snapshot!(inside(program));
}

#[test]
fn with_only_the_trait_known_it_is_rigid() {
    let program = "fn question<I: Iterator>(_: I::Item) {}";
    assert_snapshot!(inside(program));
}

#[test]
fn an_impl_may_lead_to_a_rigid_projection() {
    let program = "fn question<I: Iterator>(_: <I as IntoIterator>::Item) {}";
    assert_snapshot!(inside(program));
}

#[test]
fn an_object_says_what_the_type_is() {
    let program = "fn question(_: <dyn Iterator<Item = char> as Iterator>::Item) {}";
    assert_snapshot!(inside(program));
}

#[test]
fn a_generic_associated_type_takes_its_own_arguments() {
    let program = "
trait Family { type Of<T>; }
impl Family for () { type Of<T> = Vec<T>; }
fn question(_: <() as Family>::Of<bool>) {}
";
    assert_snapshot!(inside(program));
}

#[test]
fn a_projection_of_an_unknown_waits_as_a_variable() {
    let program = "fn question<A: IntoIterator>(_: A::Item, _: Vec<u8>) {}";
    assert_snapshot!(before_and_after(program));
}
