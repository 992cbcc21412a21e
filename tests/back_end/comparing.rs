//! `show --against`.

use crate::{Project, lacks};

const PROGRAM: &str = "pub fn triple(n: u32) -> u32 { n * 3 }
pub fn double(n: u32) -> u32 { n * 2 }
fn main() { println!(\"{}\", triple(1) + double(2)); }";

/// Whether some row has `left`, then `sign`, and then `right`.
fn has_row(text: &str, [left, sign, right]: [&str; 3]) -> bool {
    let mut rows = text.lines().filter_map(|row| row.split_once(sign));
    rows.any(|(ours, other)| ours.contains(left) && other.contains(right))
}

#[test]
fn two_functions_are_alike_but_for_one_operand() {
    let text = Project::new(PROGRAM).run("cutaway show mir app.rs --fn triple --against double");
    assert!(
        has_row(&text, ["3_u32", "≠", "2_u32"]) && has_row(&text, ["return", "│", "return"]),
        "{text}"
    );
}

#[test]
fn a_release_build_has_no_check_for_overflow() {
    let text = Project::new(PROGRAM).run("cutaway show asm app.rs --fn triple --against release");
    assert!(
        has_row(&text, ["debug", "≠", "release"]) && has_row(&text, ["jo ", "<", ""]),
        "{text}"
    );
}

#[test]
fn another_file_is_compared_under_the_same_crate_name() {
    let project = Project::new(PROGRAM);
    std::fs::write(project.path("new.rs"), PROGRAM.replace("* 3", "* 5")).unwrap();
    let text = project.run("cutaway show llvm app.rs --fn triple --against new.rs");
    assert!(
        has_row(&text, ["i32 3", "≠", "i32 5"]) && has_row(&text, ["define", "│", "define"]),
        "{text}"
    );
}

#[test]
fn rustc_prints_its_own_form_of_each_stage_that_it_has() {
    let project = Project::new(PROGRAM);
    for (stage, in_rustcs) in [
        ("ast", "Crate {"),
        ("expanded", "::std::io::_print"),
        ("hir", "extern crate std"),
        ("types", "(n as u32)"),
        ("thir", "::triple)"),
        ("mir", "`triple` after built"),
        ("borrows", "Inferred Region Values"),
        ("drops", "`triple` after ElaborateDrops"),
        ("mono", "MONO_ITEM fn triple"),
        ("layouts", "print-type-size"),
        ("llvm", "llvm.umul.with.overflow"),
        ("asm", "mull"),
    ] {
        let text = project.run(&format!("cutaway show {stage} app.rs --fn triple --against rustc"));
        let on_the_right = |sign| has_row(&text, ["", sign, in_rustcs]);
        assert!(["≠", ">", "│"].into_iter().any(on_the_right), "{stage}: {text}");
    }
}

#[test]
fn rustcs_side_has_only_the_function_that_was_asked_for() {
    let project = Project::new(
        "struct Stack(Vec<u8>);
        impl Stack { fn new() -> Stack { Stack(Vec::new()) } }
        fn four() -> u32 { 4001 }
        fn four_unchecked() -> u32 { 4002 }
        #[unsafe(no_mangle)] fn bare() -> u32 { 4003 }
        fn main() { _ = (four(), four_unchecked(), bare(), Stack::new().0); }",
    );
    let compared = |stage, name| {
        project.run(&format!("cutaway show {stage} app.rs --fn {name} --against rustc"))
    };
    for stage in ["llvm", "asm"] {
        assert_eq!(compared(stage, "four").matches("4001").count(), 2);
        lacks(&compared(stage, "four"), "4002");
        assert_eq!(compared(stage, "bare").matches("4003").count(), 2);
    }
    assert_eq!(compared("llvm", "Stack::new").matches("define ").count(), 2);
}
