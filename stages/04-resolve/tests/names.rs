//! The lookup of a name: on the ribs, and outwards through the modules.

use hir::HirQueries;

use crate::check;

/// The notes and helps of the program's errors.
fn hints(program: &str) -> Vec<String> {
    testing::unchecked(program, |cx| {
        cx.resolved();
        let mut hints = Vec::new();
        for error in cx.diagnostics() {
            hints.extend(error.notes);
            hints.extend(error.helps);
            hints.extend(error.suggestions.into_iter().map(|suggestion| suggestion.message));
        }
        hints
    })
}

#[test]
fn a_macro_sees_the_variable_above_its_definition_and_not_a_nearer_one() {
    insta::assert_snapshot!(check(
        "fn f() -> u8 {
    let x = 1;
    macro_rules! get { () => { x } }
    let x = 2;
    get!() + x
}"
    ));
}

#[test]
fn a_name_comes_from_an_item_then_a_glob_then_the_prelude() {
    insta::assert_snapshot!(check(
        "mod m { pub struct Vec; pub struct Box; }
use m::*;
struct Box;
fn f(_: Box, _: Vec, _: u8) -> String { String::new() }"
    ));
}

#[test]
fn a_lone_name_in_a_pattern_binds_unless_it_is_a_constant() {
    insta::assert_snapshot!(check(
        "fn f<'a>(x: Option<&'a u8>) {
    'outer: loop { match x { None => break 'outer, Nome => {} } }
}"
    ));
}

#[test]
fn a_missing_name_gets_a_near_one_or_an_import() {
    assert_eq!(hints("fn f(count: u8) { cuont; }"), ["did you mean `count`?"]);
    assert_eq!(hints("fn f(_: Range<u8>) {}"), ["it can be imported with `use std::ops::Range;`"]);
}

#[test]
fn only_a_name_missing_from_std_says_that_std_is_smaller() {
    let note = "cutaway's `std` is smaller than Rust's, and may not have this";
    assert_eq!(hints("use std::arch::aarch64;"), [note]);
    assert!(hints("mod m {} use m::aarch64;").is_empty());
    assert_eq!(hints("use std::collection::VecDeque;"), ["did you mean `collections`?"]);
}
