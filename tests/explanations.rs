//! Every code has an explanation, whose examples fail and work as it says.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use show::Explanation;

/// Whether the program is accepted, and what is said of it.
fn check(mut compiler: Command, code: &str, program: String) -> (bool, String) {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("twin")).unwrap();
    for (name, text) in [("twin.rs", ""), ("twin/mod.rs", ""), ("example.rs", &program)] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let kind = if program.contains("fn main") || code == "E0601" { "bin" } else { "lib" };
    let edition = if code == "E0670" { "--edition=2015" } else { "--edition=2024" };
    compiler.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir(&directory);
    compiler.args(["example.rs", edition, "--emit=metadata", "--crate-type", kind]);
    let output = compiler.args(["-Awarnings", "--error-format=short"]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{code}: {output:?}");
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

fn check_examples(compiler: &str) {
    let mut problems = String::new();
    for explanation in Explanation::all() {
        let code = explanation.code();
        let (_, said) = check(Command::new(compiler), code, explanation.failing());
        if !said.contains(&format!("[{code}]")) {
            problems += &format!("{code} is not given for its example:\n{said}");
        }
        if let (false, said) = check(Command::new(compiler), code, explanation.fixed()) {
            problems += &format!("{code} is not mended:\n{said}");
        }
    }
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn cutaway_agrees_with_each_example() {
    check_examples(env!("CARGO_BIN_EXE_cutaway"));
}

#[test]
fn rustc_agrees_with_each_example() {
    check_examples("rustc");
}

#[test]
fn the_codes_in_the_source_are_those_that_are_explained() {
    let mut used = BTreeSet::new();
    for path in ["stages/**/src/**/*.rs", "stages/**/*.lalrpop"]
        .into_iter()
        .flat_map(|it| glob::glob(it).unwrap())
    {
        let source = fs::read_to_string(path.unwrap()).unwrap();
        let is_code = |text: &&str| text.len() == 5 && text.starts_with("E0");
        used.extend(source.split('"').filter(is_code).map(str::to_owned));
    }
    let explained: BTreeSet<String> = Explanation::all().map(|it| it.code().to_owned()).collect();
    assert_eq!(used.symmetric_difference(&explained).collect::<Vec<_>>(), Vec::<&String>::new());
}
