//! Real cargo, with cutaway as its `RUSTC`, on the crates in `workspace/`.

use std::process::Command;

use crate::{Project, has_in_order, lacks, text_of};

pub const CUTAWAY: &str = env!("CARGO_BIN_EXE_cutaway");

pub fn workspace() -> Project {
    let project = Project::new("");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/workspace/.");
    assert!(project.command("cp -r").args([source, "."]).status().unwrap().success());
    project
}

/// With none of the settings of the cargo that is running this test.
pub fn cargo(project: &Project, compiler: &str, arguments: &str) -> Command {
    let mut cargo = project.command(&format!("cargo --offline --color never {arguments}"));
    for name in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET", "CARGO_INCREMENTAL"]
    {
        cargo.env_remove(name);
    }
    let target = if compiler == CUTAWAY { "target" } else { "target-rustc" };
    cargo.env("RUSTC", compiler).env("RUSTC_WRAPPER", "").env("CARGO_TARGET_DIR", target);
    cargo
}

/// What a command that must succeed printed: to stdout, and then to stderr.
#[track_caller]
pub fn said(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", text_of(&output));
    text_of(&output)
}

#[test]
fn a_workspace_prints_what_it_does_with_rustc_in_debug_and_release() {
    let project = workspace();
    let expected = said(&mut cargo(&project, "rustc", "run --quiet --features solid"));
    has_in_order(&expected, &["[true, true]", "panicked at shapes/src/containers.rs", "teal"]);
    for arguments in ["run --quiet --features solid", "run --quiet --features solid --release"] {
        assert_eq!(said(&mut cargo(&project, CUTAWAY, arguments)), expected);
    }
    let binary = project.read("target/debug/gallery");
    assert!(!binary.windows(7).any(|it| it == b"/rustc/"), "it holds code of Rust's own library");
}

#[test]
fn only_what_a_change_affects_is_built_again() {
    let project = workspace();
    let run = || cargo(&project, CUTAWAY, "run");
    has_in_order(&said(&mut run()), &["[true, false]", "since 1901\"] None"]);
    lacks(&said(&mut run()), "Compiling");

    project.write("paint/src/about us.txt", "since today");
    let after_edit = said(&mut run());
    has_in_order(&after_edit, &["since today", "Compiling paint-box", "Compiling gallery"]);
    lacks(&after_edit, "Compiling shapes");

    has_in_order(&said(run().env("PAINT_FINISH", "matt\n\\")), &["Some(\"matt\\n\\\\\")"]);
    lacks(&said(run().env("PAINT_FINISH", "matt\n\\")), "Compiling");
}

#[test]
fn cargo_runs_the_tests_of_libraries_and_binaries() {
    let report = said(&mut cargo(&workspace(), CUTAWAY, "test --workspace --lib --bins"));
    has_in_order(&report, &["a_binary_has_tests_too ... ok", "a_square_has_an_area ... ok"]);
    has_in_order(&report, &["test result: ok. 2 passed"]);
    lacks(&report, "warning");
}

#[test]
fn cargo_check_shows_and_counts_diagnostics() {
    let project = workspace();
    said(&mut cargo(&project, CUTAWAY, "check"));
    lacks(&said(&mut cargo(&project, CUTAWAY, "check")), "Checking");

    project.write("gallery/src/main.rs", "fn main() { shapes::boxed(1); }");
    let report = text_of(&cargo(&project, CUTAWAY, "check").output().unwrap());
    has_in_order(&report, &["error[E0308]", "gallery/src/main.rs:1:27", "due to 1 previous error"]);
    let short = cargo(&project, CUTAWAY, "check --message-format short").output().unwrap();
    has_in_order(&text_of(&short), &["gallery/src/main.rs:1:27: error[E0308]"]);
}

#[test]
fn with_no_slot_from_the_jobserver_units_are_compiled_one_at_a_time() {
    let module =
        |n| format!("mod m{n} {{ pub fn f() {{ println!(\"{{:?}}\", vec![[{n}u8; {n}]]) }} }}");
    let modules: String = (1..=4).map(module).collect();
    let project = Project::new(&(modules + "fn main() { m1::f(); m2::f(); m3::f(); m4::f() }"));
    let mut compile = project.command("cutaway app.rs -j 4 -C codegen-units=4 --timings");
    let jobserver = jobserver::Client::new(0).unwrap();
    jobserver.configure(&mut compile);
    said(&mut compile);

    let trace: serde_json::Value = serde_json::from_slice(&project.read("app.trace.json")).unwrap();
    let units = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["tid"] != 0);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let mut times: Vec<_> = units.map(|unit| (number(&unit["ts"]), number(&unit["dur"]))).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(times.len() > 1);
    assert!(times.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0), "{times:?}");
}

/// cutaway itself depends on both crates, so cargo has fetched them.
#[test]
#[ignore = "builds crates from cargo's cache"]
fn serde_derives_what_it_does_with_rustc() {
    let project = Project::new("");
    let manifest = r#"
        package = { name = "trip", edition = "2024" }
        dependencies = { serde = { version = "1", features = ["derive"] }, serde_json = "1" }"#;
    project.write("Cargo.toml", manifest);
    project.write("src/main.rs", include_str!("macros/with_serde.rs"));

    let expected = said(&mut cargo(&project, "rustc", "run --quiet"));
    has_in_order(&expected, &[r#""stopName":"Alba""#, "true", "missing field"]);
    assert_eq!(said(&mut cargo(&project, CUTAWAY, "run --quiet")), expected);
}

#[test]
fn cargo_fix_removes_warnings_and_keeps_the_byte_order_mark_and_the_line_endings() {
    let before = "use std::fmt;
use std::cmp::{max, min};

fn main() {
    let mut é = max(1, 2);
    let mut spare = 3;
    println!(\"{é}\");
}
";
    let after = "use std::cmp::max;

fn main() {
    let é = max(1, 2);
    let _spare = 3;
    println!(\"{é}\");
}
";
    let as_on_unix = |text: &str| text.to_owned();
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for save in [as_on_unix, as_on_windows] {
        let project = Project::new("");
        project.write("Cargo.toml", "[package]\nname = 'tidy'\nedition = '2024'\n[workspace]\n");
        project.write("src/main.rs", &save(before));

        let report = said(&mut cargo(&project, CUTAWAY, "fix --allow-no-vcs"));
        lacks(&report, "warning");
        assert_eq!(String::from_utf8(project.read("src/main.rs")).unwrap(), save(after));
    }
}
