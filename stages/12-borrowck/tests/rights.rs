//! What may be done with a variable on each line.

use insta::assert_snapshot;
use testing::{Selection, View, selected};

fn rights_of(variable: &str, program: &str) -> String {
    let selection = Selection { variable: Some(variable.to_owned()), ..Selection::default() };
    selected(View::Borrows, &selection, program)
}

#[test]
fn loans_and_moves_take_rights_away_and_an_assignment_gives_them_back() {
    assert_snapshot!(rights_of(
        "text",
        "fn f(mut text: String) {
    let shared = &text;
    shared.len();
    let unique = &mut text;
    unique.clear();
    drop(text);
    text = String::new();
    text.len();
}"
    ));
}

#[test]
fn a_reference_cannot_be_read_once_what_it_borrows_has_changed() {
    assert_snapshot!(rights_of(
        "r",
        "fn f(mut n: u8) -> u8 {
    let r = &n;
    n = 2;
    n
}"
    ));
}

#[test]
fn a_name_means_the_innermost_variable_which_may_have_no_value_yet() {
    assert_snapshot!(rights_of(
        "n",
        "fn f(mut n: u8) -> u8 {
    {
        let n;
        n = 1;
        n + 1;
    }
    n
}"
    ));
}
