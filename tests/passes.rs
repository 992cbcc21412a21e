//! Each MIR pass, on its program in `examples/passes/`: a function that it must change, and one
//! that it must leave alone for a reason that it gives.

use std::fs;
use std::process::{Command, Output};

fn cutaway(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments.split(' ')).args(["-Z", "validate-mir"]).output().unwrap()
}

fn show(arguments: &str) -> String {
    let output = cutaway(&format!("show {arguments}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    // A reason ends with a line of cutaway's source, which any edit there would change.
    let lines = text.lines().map(|line| line.rsplit_once("  (stages/").map_or(line, |it| it.0));
    lines.map(|line| format!("{line}\n")).collect()
}

fn snake_case(name: &str) -> String {
    let word = |c: char| if c.is_uppercase() { format!("_{c}") } else { c.to_string() };
    name.chars().map(word).collect::<String>()[1..].to_lowercase()
}

/// The run of a pass that its example is about, where that is not the first.
fn run_of(pass: &str, function: &str) -> String {
    match (pass, function) {
        ("LowerIntrinsics" | "RemoveUnneededDrops", _) | ("SimplifyCfg", "declines") => {
            format!("{pass}-after-inline")
        }
        _ => pass.to_owned(),
    }
}

#[test]
fn each_pass_fires_on_one_function_and_declines_another() {
    let passes: Vec<&str> =
        session::pass_names().into_iter().filter(|it| !it.contains('-')).collect();
    assert_eq!(passes.len(), fs::read_dir("examples/passes").unwrap().count());
    for pass in passes {
        let file = format!("examples/passes/{}.rs", snake_case(pass));
        for (function, outcome) in [("fires", "changed"), ("declines", "declined")] {
            let run = run_of(pass, function);
            let shown = show(&format!("passes {file} --fn {function} --pass {run} --why"));
            let first_run = shown.split("\n\n").next().unwrap();
            // The name of a generic function goes on with its parameters.
            let (subject, verdict) = first_run.split_once(": ").unwrap();
            assert!(subject.starts_with(&format!("{run} on {function}")), "{shown}");
            assert!(verdict.starts_with(outcome), "{shown}");
            insta::assert_snapshot!(format!("{}_{function}", snake_case(pass)), first_run);
        }
    }
}

#[test]
fn the_overview_says_what_became_of_every_pass() {
    insta::assert_snapshot!("overview", show("passes examples/passes/inst_combine.rs --fn fires"));
}

#[test]
fn levels_and_switches_choose_the_passes_of_the_real_build() {
    let has_branch = |flags: &str| {
        let file = "examples/passes/match_branch_simplification.rs";
        show(&format!("passes {file} --fn fires --graph text{flags}")).contains("switchInt")
    };
    assert!(has_branch(""));
    assert!(!has_branch(" -O"));
    assert!(!has_branch(" -Z mir-opt-level=2"));
    assert!(has_branch(" -O -Z mir-opt-level=1"));
    assert!(!has_branch(" -Z mir-enable-passes=+MatchBranchSimplification"));
    assert!(has_branch(" -O -Z mir-enable-passes=+Inline,-MatchBranchSimplification"));

    let misspelt = cutaway("check examples/tour.rs -Z mir-enable-passes=-CopyPorp");
    assert_eq!(misspelt.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&misspelt.stderr).contains("did you mean `CopyProp`?"));
}

#[test]
fn a_body_is_drawn_as_a_graph_and_with_its_dataflow_facts() {
    for view in ["graph text", "graph dot", "dataflow liveness", "dataflow initialized"] {
        let shown = show(&format!("mir tests/stages/flow.rs --fn flow --{view}"));
        insta::assert_snapshot!(view.replace(' ', "_"), shown);
    }
}

#[test]
fn a_reason_for_a_drop_is_beside_that_drop() {
    insta::assert_snapshot!("drops", show("drops tests/stages/flow.rs --fn two_drops --why"));
}

#[test]
fn a_failing_constant_is_an_error_even_if_a_pass_removes_it() {
    let output = cutaway("run -O tests/stages/unused_constant.rs");
    assert!(String::from_utf8_lossy(&output.stderr).contains("E0080"));
}
