//! The work list and selection. The bounds of each function `question` are the goals.

use cutaway_traits::Cause;
use insta::assert_snapshot;
use testing::{View, reasons, verdict};

use crate::Question;

/// Solves the bounds as far as they go, with a variable for each type parameter.
fn solve(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut question = Question::new(cx);
        question.infer.require_bounds(question.def, question.args, &Cause::default());
        question.solve() + &question.bindings()
    })
}

#[test]
fn a_goal_waits_for_its_argument_and_then_decides_a_literal() {
    let program = "
trait Weigh {}
impl Weigh for u8 {}
impl Weigh for bool {}
impl<A: Weigh, B: Weigh> Weigh for (A, B) {}
fn total<T: Weigh>(_: T) {}
fn f() { total((7, true)) }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_unknown_type_is_ambiguous_even_with_one_impl() {
    let program = "
trait Weigh {}
impl Weigh for u8 {}
fn question<A: Weigh>() {}
";
    assert_snapshot!(solve(program));
}

#[test]
fn the_only_impl_that_fits_binds_variables() {
    let program = "
trait Pack<Into> {}
impl Pack<u8> for bool {}
impl Pack<u32> for char {}
fn question<A>() where char: Pack<A> {}
";
    assert_snapshot!(solve(program));
}

#[test]
fn of_two_impls_that_fit_neither_is_guessed() {
    let program = "
trait Pack<Into> {}
impl Pack<u8> for bool {}
impl Pack<u32> for bool {}
fn question<A>() where bool: Pack<A> {}
";
    assert_snapshot!(solve(program));
}

#[test]
fn an_impl_whose_condition_fails_is_winnowed() {
    let program = "
trait Weigh {}
trait Pack<Into> {}
impl<T: Weigh> Pack<u8> for Vec<T> {}
impl<T: Copy> Pack<bool> for Vec<T> {}
impl Pack<u8> for bool {}
fn question<A>() where Vec<char>: Pack<A> {}
";
    assert_snapshot!(solve(program));
}

#[test]
fn solving_one_goal_wakes_another() {
    let program = "
trait Next<To> {}
impl Next<u16> for u8 {}
impl Next<u32> for u16 {}
fn question<A: Next<B>, B>() where u8: Next<A> {}
";
    assert_snapshot!(solve(program));
}

#[test]
fn a_false_goal_is_told_from_one_that_waits() {
    let program = "fn question<A>() where (String, A): Copy {}";
    assert_snapshot!(solve(program));
}

#[test]
fn a_bound_in_scope_wins_over_an_impl() {
    let program = "
trait Weigh {}
impl<T: Copy> Weigh for T {}
fn total<T: Weigh>(_: T) {}
fn f<T: Weigh>(value: T) { total(value) }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_impl_that_is_no_use_says_which_condition_failed() {
    let program = "
trait Weigh {}
impl<T: Weigh> Weigh for Option<T> {}
fn total<T: Weigh>(_: T) {}
fn f() { total(Some('x')) }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_auto_trait_may_rest_on_itself() {
    let program = "
struct List { next: Option<Box<List>> }
fn send<T: Send>() {}
fn f() { send::<List>() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn an_auto_trait_fails_for_one_part_of_a_cycle() {
    let program = "
struct List { next: Option<Box<List>>, raw: *const u8 }
fn send<T: Send>() {}
fn f() { send::<List>() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn an_ordinary_trait_may_not_rest_on_itself() {
    let program = "
trait Hen {}
trait Egg {}
impl<T: Egg> Hen for T {}
impl<T: Hen> Egg for T {}
fn hen<T: Hen>() {}
fn f() { hen::<u8>() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_struct_is_sized_only_if_its_tail_is() {
    let program = "
struct Packet<T: ?Sized> { id: u32, data: T }
fn sized<T>() {}
fn boxed() { sized::<Packet<Box<str>>>() }
fn inline() { sized::<Packet<(u8, [u8])>>() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_goal_that_is_solved_late_wakes_an_earlier_one() {
    let program = "
trait Next { type Is: Default; }
impl Next for u8 { type Is = bool; }
impl Next for bool { type Is = String; }
impl Next for [u8; 2] { type Is = u8; }
fn link<A: Next<Is = B>, B>(_: &Option<A>, _: &Option<B>) {}
fn f() {
    let (mut a, b, c, d) = (None, None, None, None);
    link(&c, &d);
    link(&b, &c);
    link(&a, &b);
    a.is_some();
    a = Some([1_u8, 2]);
    d.unwrap().len();
}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_large_type_follows_its_variables_and_cannot_contain_itself() {
    let program = "
fn wrap<T>(value: T) -> ((T, T, T), (T, T, T)) { loop {} }
fn decided() {
    let inner = None;
    let large = wrap(wrap(inner));
    let _: Option<String> = inner;
    let _: Option<u8> = large.0.0.0.0;
}
fn endless() {
    let mut inner = None;
    let large = wrap(wrap(inner));
    let _first = large.0;
    inner = Some(large);
}
";
    assert_snapshot!(verdict(program));
}
