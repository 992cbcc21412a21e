//! Which uses find a place empty.

use insta::assert_snapshot;
use testing::verdict;

#[test]
fn a_move_on_one_path_is_enough() {
    assert_snapshot!(verdict(
        "fn f(text: String, early: bool) -> usize { if early { drop(text) } text.len() }"
    ));
}

#[test]
fn a_moved_field_spoils_the_whole_and_not_its_neighbour() {
    assert_snapshot!(verdict(
        "fn part(pair: (String, String)) { drop(pair.0); drop(pair.1); }
fn whole(pair: (String, String)) { drop(pair.0); drop(pair); }"
    ));
}
