//! The variance of each parameter of each struct and enum.

use hir::HirQueries;
use insta::assert_snapshot;
use types::*;

fn variances(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut lines = String::new();
        for &def in cx.owners(cx.local_crate()).iter() {
            let Some(variances) = cx.crate_variances().get(&def).cloned() else { continue };
            for (param, variance) in cx.generics_of(def).params.iter().zip(variances) {
                lines += &format!("{}, {}: {variance:?}\n", def.name(), param.name);
            }
        }
        lines
    })
}

#[test]
fn only_what_can_be_written_is_invariant() {
    let program = "
struct Reader<'a, T>(&'a T);
struct Writer<'a, T>(&'a mut T);
struct Shared<T>(std::cell::Cell<T>);
";
    assert_snapshot!(variances(program));
}

#[test]
fn each_step_into_an_input_turns_it_round() {
    let program = "
struct Callback<In, Out>(fn(In) -> Out);
struct Visit<T>(fn(fn(T)));
";
    assert_snapshot!(variances(program));
}

#[test]
fn two_uses_that_disagree_make_it_invariant() {
    let program = "struct Map<T>(fn(T) -> T);";
    assert_snapshot!(variances(program));
}

#[test]
fn it_is_passed_round_a_cycle_of_types() {
    let program = "
struct Chain<T>(Option<Box<Sink<T>>>);
struct Sink<T>(fn(T), Chain<T>);
";
    assert_snapshot!(variances(program));
}

#[test]
fn the_arguments_of_a_trait_are_invariant() {
    let program = "
struct Next<I: Iterator>(I::Item);
struct Source<'a, T>(Box<dyn Iterator<Item = T> + 'a>);
";
    assert_snapshot!(variances(program));
}

#[test]
fn a_parameter_that_only_a_bound_decides_is_unused() {
    let program = "struct Items<I: Iterator<Item = T>, T>(I);";
    assert_snapshot!(variances(program));
}
