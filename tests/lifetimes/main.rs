//! Random programs that try to make a reference outlive what it points to.
//!
//! Each seed gives an *attempt*, which rustc must refuse, and its *twin*, which differs from it in
//! one or two places and which rustc must accept. cutaway must give both verdicts too.
//!
//! `LIFETIME_SEEDS=0..10000 cargo test --workspace --test lifetimes -- --nocapture` tries more.

mod parts;
mod program;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use program::Pair;

/// Starting a compiler costs more than checking one of these programs, so each is given many.
const SEEDS_AT_ONCE: usize = 50;

#[test]
fn every_verdict_is_rustcs() {
    let seeds = env::var("LIFETIME_SEEDS").unwrap_or("0..50".to_owned());
    let (first, end) = seeds.split_once("..").expect("the seeds are a range, such as 0..100");
    let seeds: Vec<u64> = (first.parse().unwrap()..end.parse().unwrap()).collect();

    let mut wrong = Vec::new();
    for seeds in seeds.chunks(SEEDS_AT_ONCE) {
        let pairs: Vec<Pair> = seeds.iter().map(|&seed| Pair::from_seed(seed)).collect();
        for compiler in ["rustc", env!("CARGO_BIN_EXE_cutaway")] {
            wrong.extend(wrong_verdicts(compiler, &pairs));
        }
    }

    println!("{} programs, {} wrong verdicts", 2 * seeds.len(), wrong.len());
    assert!(wrong.is_empty(), "{}", wrong[..wrong.len().min(5)].join("\n"));
}

/// rustc 1.95 lets this one through.
#[test]
fn a_function_behind_dyn_keeps_the_bounds_that_its_result_implies() {
    let declarations = [parts::VALUES[0], parts::WITNESSES[0], parts::FORGETFUL_RESULT].join("\n");
    let keep = |lifetime| {
        let body = "let object: &dyn Fn(_) -> _ = &pass; object(value)";
        let function = format!("fn keep<'a>(value: Value<'a>) -> Value<{lifetime}> {{ {body} }}");
        declarations.replace('#', "") + &function
    };
    let accepted = accepted(env!("CARGO_BIN_EXE_cutaway"), &[&keep("'a"), &keep("'static")]);
    assert_eq!(accepted, BTreeSet::from([0]));
}

fn wrong_verdicts(compiler: &str, pairs: &[Pair]) -> Vec<String> {
    let attempts: Vec<&str> = pairs.iter().map(|pair| &*pair.attempt).collect();
    let twins: Vec<&str> = pairs.iter().map(|pair| &*pair.twin).collect();
    let accepted_attempts = accepted(compiler, &attempts);
    let accepted_twins = accepted(compiler, &twins);

    let mut wrong = Vec::new();
    for (position, Pair { seed, attempt, twin }) in pairs.iter().enumerate() {
        if accepted_attempts.contains(&position) {
            wrong.push(format!("// {compiler} accepts the attempt of seed {seed}\n{attempt}"));
        }
        if !accepted_twins.contains(&position) {
            wrong.push(format!("// {compiler} refuses the twin of seed {seed}\n{twin}"));
        }
    }
    wrong
}

/// The positions of the programs that a compiler accepts.
///
/// They are compiled together, each as a module. An error may stop the compiler before it finds
/// another, so those that had none are compiled again until no error is left.
fn accepted(compiler: &str, programs: &[&str]) -> BTreeSet<usize> {
    let directory = tempfile::tempdir().unwrap();
    for (position, program) in programs.iter().enumerate() {
        fs::write(directory.path().join(format!("program{position}.rs")), program).unwrap();
    }

    let mut left: BTreeSet<usize> = (0..programs.len()).collect();
    while let Err(errors) = check_together(compiler, directory.path(), &left) {
        let before = left.len();
        left.retain(|position| !errors.contains(&format!("program{position}.rs:")));
        assert!(left.len() < before, "{compiler} fails, and blames no program:\n{errors}");
    }
    left
}

fn check_together(compiler: &str, directory: &Path, which: &BTreeSet<usize>) -> Result<(), String> {
    let root: String = which.iter().map(|position| format!("mod program{position};\n")).collect();
    fs::write(directory.join("all.rs"), root).unwrap();

    let mut command = Command::new(compiler);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir(directory);
    command.args(["all.rs", "--edition=2024", "--crate-type=lib", "--emit=metadata"]);
    let output = command.args(["-Awarnings", "--error-format=short"]).output().unwrap();

    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{compiler} crashes:\n{errors}");
    if output.status.success() { Ok(()) } else { Err(errors) }
}
