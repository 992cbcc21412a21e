//! The graph of constraints, as it is drawn.

use insta::assert_snapshot;
use testing::{MirForm, Selection, View, selected};

fn graph(form: MirForm, program: &str) -> String {
    selected(View::Borrows, &Selection { form: Some(form), ..Selection::default() }, program)
}

#[test]
fn the_path_to_blame_is_drawn_first_and_heavy() {
    assert_snapshot!(graph(
        MirForm::TextGraph { all: false },
        "fn first<'a>(a: &'a u8, _: &u8) -> &'a u8 { a }
fn f(mut x: u8, y: u8) -> u8 {
    let r = first(&x, &y);
    let s = r;
    x = 1;
    *s
}"
    ));
}

#[test]
fn a_mutable_reference_makes_edges_both_ways() {
    assert_snapshot!(graph(
        MirForm::TextGraph { all: false },
        "fn f(x: u8) {
    let mut r = &x;
    let m = &mut r;
}"
    ));
}

#[test]
fn graphviz_gets_the_blamed_path_in_red() {
    assert_snapshot!(graph(
        MirForm::DotGraph { all: false },
        "fn f<'a, 'b>(a: &'a u8, b: &'b u8) -> &'a u8 { b }"
    ));
}
