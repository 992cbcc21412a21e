//! What each stage prints for one small function, and that its JSON is the stage's own data.

use std::process::Command;

fn show(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir("tests/stages");
    let output = command.arg("show").args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    // A reason ends with a line of cutaway's source, which any edit there would change.
    let lines = text.lines().map(|line| line.rsplit_once("  (stages/").map_or(line, |it| it.0));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_stage_up_to_mono_explains_a_function() {
    for stage in ["hir", "types", "thir", "mir", "drops"] {
        insta::assert_snapshot!(stage, show(&format!("{stage} sign.rs --fn sign --why")));
    }
}

#[test]
fn an_instance_is_listed_under_its_caller() {
    insta::assert_snapshot!("mono", show("mono sign.rs --fn keep"));
}

#[test]
fn an_addition_is_checked_all_the_way_to_the_instructions() {
    let ir = show("llvm ../../examples/overflow.rs --line 9");
    assert!(ir.contains("@llvm.sadd.with.overflow.i32"), "{ir}");
    let assembly = show("asm ../../examples/overflow.rs --line 9");
    assert!(assembly.contains("add") && assembly.lines().count() < 25, "{assembly}");
}

#[test]
fn a_loan_is_drawn_beside_the_source_with_what_keeps_it_alive() {
    insta::assert_snapshot!("borrows", show("borrows ../../examples/borrows.rs --fn main --why"));
}
