//! Where the viewer opens, and going from one error or warning to the next.

use crossterm::event::{MouseButton, MouseEventKind};
use cutaway_tui::Start;
use show::View;

use crate::Reader;
use crate::screens::snapshot;

const GOOD: &str = "\
use std::mem::swap;

mod inner {
    pub fn main() {}
}

fn main() {
    // Two numbers.
    let (mut a, mut b) = (1, 2);
    swap(&mut a, &mut b);
    inner::main();
}
";

const BORROWED: &str = "\
fn one() -> u8 {
    1
}

fn main() {
    let mut list = vec![one()];
    let first = &list[0];
    list.push(2);
    drop(*first);
}
";

fn opened(source: &str) -> Reader {
    Reader::starting(source, Start::default())
}

#[test]
fn a_good_program_opens_inside_main() {
    opened(GOOD).sees(&["[tokens]", "▸ 9     let (mut a"]).misses(" why ─");
    opened("fn helper() {}\nfn main() {}\n").sees(&["▸2 fn main"]);
}

#[test]
fn a_file_without_main_opens_after_its_imports() {
    let source = "#![allow(unused)]\nuse std::mem;\n\n/// Runs.\nfn run() {}\nuse run as main;\n";
    opened(source).sees(&["▸5 fn run"]);
}

#[test]
fn a_broken_program_opens_at_its_first_error_with_the_explanation() {
    let mut reader = opened(BORROWED);
    reader.sees(&["[borrows]!", "▸ 8!", "E0502", "found by borrowck"]);
    reader.resize(80, 24).sees(&["[borrows]!", "▸ 8!", "E0502", "line 7 ", "line 9 "]);
}

#[test]
fn an_error_is_explained_under_the_stage_that_found_it() {
    let mut reader = opened("fn main() {\n    let a = 1;\n    compile_error!(\"not yet\");\n}\n");
    insta::assert_snapshot!(snapshot(reader.resize(80, 24)));
}

#[test]
fn each_error_opens_in_the_stage_that_found_it() {
    let cases = [
        ("fn main() { 'ab'; }", "tokens"),
        ("fn main() { let = 1; }", "ast"),
        ("macro_rules! m { (a) => {} } fn main() { m!(b); }", "expanded"),
        // The resolver finds this one while expansion is under way.
        ("fn f() {} fn f() {} fn main() {}", "names"),
        ("fn main() { missing(); }", "names"),
        ("fn main() { let _: u8 = true; }", "types"),
        ("struct S; impl Clone for S {} fn main() {}", "types"),
        ("fn main() { match 1 { 0 => {} } }", "thir"),
        ("fn main() { let a = 1; a = 2; }", "borrows"),
        ("const C: u8 = panic!(); fn main() {}", "interpret"),
    ];
    for (source, stage) in cases {
        let screen = opened(source).screen();
        let bar = screen.lines().next().unwrap();
        assert!(bar.contains(&format!("[{stage}]!")), "{source}\n{screen}");
        assert_eq!(bar.matches('!').count(), 1, "{source}\n{screen}");
    }
}

#[test]
fn an_error_that_no_stage_found_marks_none() {
    let mut reader = opened("fn helper() {}\n");
    reader.sees(&["[tokens] ", "E0601"]).misses("found by");
}

#[test]
fn an_error_in_a_module_opens_that_file() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("root.rs");
    std::fs::write(&root, "mod sums;\nfn main() {\n    sums::answer();\n}\n").unwrap();
    std::fs::write(root.with_file_name("sums.rs"), "pub fn answer() -> u8 {\n    true\n}\n")
        .unwrap();
    Reader::open(root, Start::default()).sees(&[" sums.rs ", "▸2!    true", "[types]!", "E0308"]);
}

#[test]
fn a_line_or_a_stage_that_is_asked_for_wins() {
    Reader::of(BORROWED, 2).sees(&["[tokens]", "▸ 2 ", "does!"]).misses("E0502");
    let start = Start { stage: Some(View::Hir), ..Start::default() };
    Reader::starting(BORROWED, start).sees(&["[hir]", "▸ 8!", "E0502"]);
}

#[test]
fn x_visits_the_errors_and_then_the_warnings() {
    let source = "\
fn main() {
    let _: u8 = true;
}
fn other() {
    let a = 1;
    a = 2;
}
fn early() { return; early() }
";
    let mut reader = opened(source);
    reader.sees(&["[types]!", "▸2!", "2 errors, 1 warning", "1/3"]);
    reader.press("x").sees(&["[borrows]!", "▸6!", "E0384", "2/3"]).misses("E0308");
    reader.press("x").sees(&["[types]", "▸8!", "│ warning ", "3/3"]).misses("E0384");
    reader.press("x").sees(&["1/3"]).press("X").sees(&["3/3"]);
    opened(GOOD).press("x").sees(&["no errors and no warnings"]);
}

#[test]
fn a_warning_does_not_move_the_viewer_until_it_is_asked_for() {
    let mut reader = opened("fn main() {\n    drop(1_u8..2);\n    let unused = 1;\n}\n");
    reader.sees(&["[tokens] ", "▸2 ", "! 1 warning"]).misses("│ warning ");
    reader.press("x").sees(&["[tokens] ", "▸3!", "│ warning ", "found by lint"]);
}

#[test]
fn the_explanation_goes_when_the_error_is_left_or_mended() {
    let mut reader = opened(BORROWED);
    reader.press("k").misses("E0502").press("j").sees(&["E0502"]);
    reader.press("x").save(&BORROWED.replace("*first", "1")).press("w w").misses("E0502");
    reader.misses("[borrows]!");
}

#[test]
fn an_error_keeps_its_stage_through_an_edit_elsewhere() {
    let mut reader = opened(BORROWED);
    reader.save(&BORROWED.replace("    1\n", "    2\n")).press("x");
    reader.sees(&["[borrows]!", "found by borrowck"]);
}

#[test]
fn a_click_on_a_marked_group_goes_to_the_stage_that_found_the_error() {
    let mut reader = Reader::of(BORROWED, 2);
    let group = reader.find("does!");
    reader.mouse(MouseEventKind::Down(MouseButton::Left), group).sees(&["[borrows]!"]);
}

#[test]
fn control_characters_in_an_error_are_shown_and_never_sent() {
    let screen = opened("compile_error!(\"a\\x1b[2Jb\");\nfn main() {}\n").screen();
    assert!(screen.contains("a\\u{1b}[2Jb") && !screen.contains('\x1b'), "{screen}");
}
