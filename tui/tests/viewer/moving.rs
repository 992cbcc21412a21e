//! The selection, and the ways to move it.

use crossterm::event::{MouseButton, MouseEventKind};
use show::View;

use crate::{Reader, SIGN};

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

#[test]
fn the_arrows_visit_every_stage_and_stop_at_the_ends() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("←");
    for stage in View::ALL.into_iter().filter(|&it| native::BackEnd::Llvm.can_show(it)) {
        reader.sees(&[&format!("[{}]", stage.name())]).misses("Compiling").misses("error");
        reader.press("→");
    }
    reader.sees(&[&format!("[{}]", View::ALL[View::ALL.len() - 1].name())]);
    assert!(!reader.viewer.has_quit() && reader.press("q").viewer.has_quit());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_expression_stays_selected_from_tokens_to_assembly() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("L L");
    assert!(reader.marks("integer  40") && !reader.marks("ident    sum"));
    assert!(reader.press("s m").marks("AddWithOverflow") && !reader.marks("= is_answer("));
    assert!(reader.press("s l").marks("llvm.sadd"));
    assert!(reader.press("s s").marks("addl"));
}

#[test]
fn the_cursor_in_a_stage_selects_the_source() {
    let mut reader = Reader::of(SIGN, 1);
    reader.press("s m Tab / b Space = Space f Enter");
    assert!(reader.marks("_ => false") && !reader.marks("42 => true"));
}

#[test]
fn the_selection_grows_and_shrinks_along_the_tree() {
    let mut reader = Reader::of(SIGN, 10);
    assert!(!reader.press("→ L L L").marks("Literal 2"));
    assert!(reader.press("+").marks("Literal 2") && !reader.marks("Binding sum"));
    assert!(reader.press("+").marks("Binding sum"));
    assert!(!reader.press("- -").marks("Literal 2") && reader.marks("Literal 40"));
}

#[test]
fn enter_follows_a_call_and_backspace_returns() {
    Reader::of(SIGN, 11).press("Enter").sees(&["▸ 1 fn"]).press("Backspace").sees(&["▸11 "]);
    let mut reader = Reader::of("fn main() {\n    drop(1);\n}\n", 2);
    reader.press("Enter").sees(&["<library>/", "fn drop<"]).press("Backspace").misses("<library>/");
}

#[test]
fn a_function_is_picked_by_some_of_its_letters() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("f z").sees(&["No function"]).press("Backspace i s n s Enter").sees(&["▸ 1 fn"]);
}

#[test]
fn noise_is_counted_until_it_is_unfolded_and_a_tree_folds() {
    let mut reader = Reader::of(SIGN, 2);
    reader.press("s m").misses("StorageLive").sees(&["hidden"]);
    reader.press(".").sees(&["StorageLive"]).misses("hidden");
    reader.press("s a Tab Home Space").sees(&["Fn is_answer ⋯"]).misses("Literal 42");
    reader.press("Space").sees(&["Literal 42"]);
}

#[test]
fn the_mouse_selects_a_node_or_a_stage_and_scrolls() {
    let mut reader = Reader::of(SIGN, 1);
    let (tab, literal) = (reader.find("ast"), reader.find("40 + 2"));
    reader.mouse(CLICK, tab).mouse(CLICK, literal);
    assert!(reader.marks("Literal 40") && !reader.marks("Literal 2"));
    let row = reader.resize(100, 12).find("Literal 40");
    reader.mouse(MouseEventKind::ScrollUp, row).mouse(MouseEventKind::ScrollUp, row);
    reader.mouse(MouseEventKind::ScrollUp, row).misses("Literal 40");
}

#[test]
fn o_opens_the_line_of_the_compiler_that_decided() {
    let mut reader = Reader::of("fn main() {\n    while false {}\n}\n", 2);
    reader.press("s h o").sees(&["stages/05-lower/src/sugar.rs:", "that first tests"]);
    assert!(reader.marks(".applied("));
    reader.press("Esc").misses("stages/05-lower");
}

#[test]
fn a_pass_that_is_turned_on_or_off_changes_the_later_stages() {
    let mut reader = Reader::of(SIGN, 2);
    reader.press("s l").misses("zext i1").press("s p");
    for _ in 0..30 {
        if !reader.screen().contains("[● MatchBranchSimplification]") {
            reader.press("]");
        }
    }
    reader.sees(&["Eq(a, 42_i32)"]);
    let before = reader.press("s l").screen();
    assert_ne!(reader.press("s p t s l").screen(), before);
    reader.press("s p t").sees(&["× MatchBranchSimplification"]).misses("Eq(a, 42_i32)");
    reader.press("O j j j j j j j j s m").sees(&["-O"]).misses("AddWithOverflow");
}
