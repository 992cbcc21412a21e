//! Which locals are saved at an `.await`, and why.

use insta::assert_snapshot;
use testing::{Selection, View, reasons, selected};

fn states(function: &str) -> String {
    reasons(
        View::Coroutines,
        &format!("{function}\nfn pause() -> std::future::Pending<()> {{ todo!() }}"),
    )
}

#[test]
fn a_variable_is_saved_for_a_later_use_and_not_for_an_earlier_one() {
    assert_snapshot!(states(
        "async fn f(early: u8) -> u8 {
            let late = early + 1;
            pause().await;
            late
        }"
    ));
}

#[test]
fn a_variable_is_saved_for_its_destructor_unless_it_was_moved() {
    assert_snapshot!(states(
        "async fn f(_kept: String, given: String) {
            drop(given);
            pause().await;
        }"
    ));
}

#[test]
fn a_variable_that_was_borrowed_is_saved_until_its_scope_ends() {
    assert_snapshot!(states(
        "async fn f() {
            {
                let bytes = [1, 2];
                bytes.len();
                pause().await;
            }
            pause().await;
        }"
    ));
}

#[test]
fn a_value_that_may_have_been_moved_is_saved_with_its_flag() {
    assert_snapshot!(states(
        "async fn f(text: String, early: bool) {
            if early { drop(text) }
            pause().await;
        }"
    ));
}

#[test]
fn an_operand_is_saved_while_the_next_one_waits() {
    assert_snapshot!(states("async fn f(n: u8) -> (u8, ()) { (n / 2, pause().await) }"));
}

#[test]
fn the_future_of_a_closure_starts_with_the_arguments_and_the_captures() {
    assert_snapshot!(states(
        "fn f(mut total: u8) {
            let _ = async |n: u8| total += n;
        }"
    ));
}

#[test]
fn a_state_leads_to_the_awaits_that_may_come_next() {
    assert_snapshot!(states(
        "async fn f(rounds: u8) {
            pause().await;
            for _ in 0..rounds {
                let () = pause().await;
            }
        }"
    ));
}

#[test]
fn the_steps_say_which_block_each_state_enters_at() {
    let selection = Selection { step: Some("drop".to_owned()), ..Selection::default() };
    let program = "async fn f(_text: String) { std::future::ready(()).await }";
    assert_snapshot!(selected(View::Coroutines, &selection, program));
}

#[test]
fn an_argument_that_meets_a_pattern_goes_by_its_position() {
    assert_snapshot!(states(
        "async fn f((low, _): (u8, u8), _: String) -> u8 {
            pause().await;
            low
        }"
    ));
}

#[test]
fn a_guard_that_only_reads_keeps_nothing_borrowed() {
    assert_snapshot!(states(
        "async fn f(read: Option<u8>, lent: Option<u8>) {
            match (read,) { (Some(n),) if n > 1 => pause().await, _ => {} }
            match (lent,) { (Some(n),) if n.eq(&1) => pause().await, _ => {} }
        }"
    ));
}

#[test]
fn an_array_that_is_only_written_afterwards_is_not_saved() {
    assert_snapshot!(states(
        "async fn f(mut written: [u8; 4], read: [u8; 4]) {
            pause().await;
            written[1] = read[1];
        }"
    ));
}

#[test]
fn a_drop_flag_is_not_saved_where_its_value_is_known() {
    assert_snapshot!(states(
        "async fn f(text: String, early: bool) {
            pause().await;
            if early { drop(text); pause().await }
            pause().await;
        }"
    ));
}
