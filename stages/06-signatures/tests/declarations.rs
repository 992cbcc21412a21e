//! What is filled in where a declaration leaves it out. Each program's subject is called `it`.

use insta::assert_snapshot;
use testing::verdict;
use types::*;

/// The bounds that a user of the item must prove.
fn bounds(program: &str) -> String {
    testing::answer(program, |cx| lines(cx.predicates_of(testing::item(cx, "it"))))
}

/// What must outlive what in a struct.
fn outlives(program: &str) -> String {
    testing::answer(program, |cx| lines(cx.outlives_of(testing::item(cx, "it"))))
}

/// The types of a function's parameters, each with the lifetimes that are in it.
fn inputs(program: &str) -> String {
    testing::answer(program, |cx| {
        let inputs = cx.fn_sig(testing::item(cx, "it")).inputs;
        lines(inputs.iter().map(|ty| {
            let lifetimes: String =
                ty.free_regions().iter().map(|region| format!("  {region}")).collect();
            format!("{ty:?}{lifetimes}")
        }))
    })
}

/// Which of a function's lifetimes each call chooses.
fn lifetimes(program: &str) -> String {
    testing::answer(program, |cx| {
        let generics = cx.generics_of(testing::item(cx, "it"));
        lines(generics.params.iter().filter(|param| param.is_lifetime()).map(|param| {
            format!("{} is {}", param.name, if param.is_late_bound() { "late" } else { "early" })
        }))
    })
}

fn lines(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

#[test]
fn a_parameter_is_sized_unless_it_says_otherwise() {
    let program = "fn it<T: Ord, U: ?Sized>(_: T, _: &U) {}";
    assert_snapshot!(bounds(program));
}

#[test]
fn a_constraint_is_a_predicate_of_its_own() {
    let program = "fn it<'a, T: Iterator<Item = u8> + 'a>(_: &'a T) {}";
    assert_snapshot!(bounds(program));
}

#[test]
fn a_reference_in_a_field_implies_a_bound() {
    let program = "
struct it<'a, T>(Tokens<'a, T>);
struct Tokens<'a, T>(&'a [T]);
";
    assert_snapshot!(outlives(program));
}

#[test]
fn an_associated_type_is_found_in_a_supertrait() {
    let program = "fn it<T: DoubleEndedIterator>(_: T::Item) {}";
    assert_snapshot!(inputs(program));
}

#[test]
fn a_default_may_use_an_earlier_argument() {
    let program = "
struct Pair<A, B = Vec<A>>(A, B);
fn it(_: Pair<u8>) {}
";
    assert_snapshot!(inputs(program));
}

#[test]
fn the_bounds_of_an_object_are_put_in_order() {
    let program = "fn it(_: Box<dyn Sync + Iterator<Item = u8> + Send>) {}";
    assert_snapshot!(inputs(program));
}

#[test]
fn an_object_takes_its_lifetime_from_its_trait_or_its_place() {
    let program = "
trait Shape {}
fn it<'a>(_: Box<dyn Shape>, _: &'a dyn Shape, _: &'a dyn std::any::Any) {}
";
    assert_snapshot!(inputs(program));
}

#[test]
fn a_lifetime_is_late_if_the_arguments_alone_decide_it() {
    let program = "
fn it<'input, 'bounded, 'result, T: 'bounded>(_: &'input T) -> &'result u8 { &0 }
";
    assert_snapshot!(lifetimes(program));
}

#[test]
fn an_object_must_give_each_associated_type() {
    let program = "
trait Bytes: Iterator<Item = u8> {}
fn implied(_: &dyn Bytes) {}
fn open(_: &dyn Iterator) {}
";
    assert_snapshot!(verdict(program));
}
