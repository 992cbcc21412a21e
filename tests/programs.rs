//! Builds and runs each program in `tests/programs/`, with rustc and with cutaway, and interprets it.
//!
//! With `--ignored`, a sample of them is tried in each [`Variant`] too. To try them all in one:
//! `EVERY_PROGRAM=1 cargo test --test programs -- --ignored emulated`

mod support;
#[allow(dead_code)]
#[path = "support/variants.rs"]
mod variants;

use std::fs::{self, File};
use std::process::{Command, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use support::{Case, cutaway, reports, rustc};
use variants::Variant;

/// Of this many programs, one is in the sample.
const SAMPLE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    /// This one checks the test, and the others check cutaway.
    Rustc,
    Debug,
    Optimized,
    Interpreted,
    Valgrind,
    /// It is not run: cutaway must give it no warning that rustc does not.
    Warnings,
    /// Its unit tests, in place of its `main`.
    UnitTests,
}

fn main() {
    let mut trials = Vec::new();
    for case in Case::all("programs") {
        for &variant in [Variant::PLAIN].iter().chain(Variant::ALL) {
            if is_tried(&case, variant) {
                trials.extend(ways(&case, variant).map(|way| trial(case.clone(), way, variant)));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn is_tried(case: &Case, variant: Variant) -> bool {
    let only = case.directive("only");
    let rules_out = |word| case.directive(&format!("not-{word}")).is_some();
    let is_left_out = variant.name.split('-').any(rules_out);
    if is_left_out || only.is_some_and(|arch| arch != variant.arch()) {
        return false;
    }
    // A program for the other machine is run in no other way.
    let is_needed = only.is_some_and(|arch| arch != Variant::PLAIN.arch());
    let is_in_sample = is_needed || base::stable_hash(&case.name).is_multiple_of(SAMPLE);
    variant == Variant::PLAIN || is_in_sample || std::env::var_os("EVERY_PROGRAM").is_some()
}

fn ways(case: &Case, variant: Variant) -> impl Iterator<Item = Way> {
    use Way::*;
    let is_plain = variant == Variant::PLAIN;
    let applies = move |way: &Way| match way {
        Debug | Optimized => true,
        Rustc | Warnings => is_plain,
        Interpreted => variant.is_interpreted && case.directive("not-interpreted").is_none(),
        Valgrind => is_plain && case.name.starts_with("applications/"),
        UnitTests => case.source.contains("#[test]"),
    };
    [Rustc, Debug, Optimized, Interpreted, Valgrind, Warnings, UnitTests]
        .into_iter()
        .filter(applies)
}

fn trial(case: Case, way: Way, variant: Variant) -> Trial {
    let name = format!("{} {way:?} {}", case.name, variant.name);
    let is_ignored = way == Way::Valgrind || variant != Variant::PLAIN;
    Trial::test(name.trim_end(), move || check(&case, way, variant)).with_ignored_flag(is_ignored)
}

fn cutaway_for(variant: Variant, subcommand: &[&str]) -> Command {
    let mut compiler = cutaway();
    compiler.args(subcommand).args(variant.flags());
    compiler
}

fn check(case: &Case, way: Way, variant: Variant) -> Result<(), Failed> {
    match way {
        Way::UnitTests => return compare_unit_tests(case, variant),
        Way::Warnings => return compare_warnings(case),
        _ => {}
    }
    let directory = tempfile::tempdir()?;
    if way == Way::Interpreted {
        let mut interpreter = cutaway_for(variant, &["run", "--interpret"]);
        // The library's own references are held to the aliasing rules too.
        interpreter.args(["-Z", "interpret-library-borrows"]);
        // The program runs in the empty directory, where it must find itself by the usual name.
        std::os::unix::fs::symlink(fs::canonicalize("tests")?, directory.path().join("tests"))?;
        interpreter.current_dir(&directory);
        return compare(case, case.given_to(interpreter));
    }
    let executable = directory.path().join("program");
    let compiler = if way == Way::Rustc { rustc() } else { cutaway_for(variant, &[]) };
    let mut compiler = case.given_to(compiler);
    if way == Way::Optimized {
        compiler.args(["-O", "-C", "overflow-checks=on"]);
    }
    let build = compiler.arg("-o").arg(&executable).output()?;
    if !build.status.success() {
        return Err(String::from_utf8_lossy(&build.stderr).into());
    }

    let mut program = variant.command_to_run(&executable);
    if way == Way::Valgrind {
        program = Command::new("valgrind");
        program.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]);
        // A scoped thread may still be on its way out when `main` returns. The C library's record
        // of it then counts as "possibly" lost.
        program.args(["--errors-for-leak-kinds=definite", "--show-leak-kinds=definite"]);
        program.arg(&executable);
    }
    program.current_dir(&directory);
    compare(case, program)
}

fn compare(case: &Case, mut program: Command) -> Result<(), Failed> {
    let input = File::open(case.path.with_extension("stdin")).map_or(Stdio::null(), Stdio::from);
    let run = program.stdin(input).output()?;
    let errors = String::from_utf8_lossy(&run.stderr);
    let (found, expected) =
        (String::from_utf8(run.stdout)?, fs::read_to_string(case.path.with_extension("stdout"))?);
    if found != expected {
        let diff = similar::TextDiff::from_lines(&expected, &found);
        return Err(format!("{}{errors}", diff.unified_diff().header("expected", "found")).into());
    }
    if run.status.code() != Some(case.directive("exit").unwrap_or("0").parse()?) {
        return Err(format!("it ended with {}\n{errors}", run.status).into());
    }
    match case.directive("stderr") {
        Some(wanted) if !errors.contains(wanted) => {
            Err(format!("no `{wanted}` in {errors}").into())
        }
        _ => Ok(()),
    }
}

/// The two harnesses must give each test the same verdict.
fn compare_unit_tests(case: &Case, variant: Variant) -> Result<(), Failed> {
    let directory = tempfile::tempdir()?;
    let executable = directory.path().join("tests");
    let verdicts = |compiler, variant: Variant| -> Result<_, Failed> {
        let build = case.given_to(compiler).args(["--test", "-o"]).arg(&executable).output()?;
        if !build.status.success() {
            return Err(String::from_utf8_lossy(&build.stderr).into());
        }
        let run = variant.command_to_run(&executable).arg("--test-threads=1").output()?;
        let text = String::from_utf8(run.stdout)?;
        let lines = text.lines().filter(|line| line.starts_with("test "));
        let lines: Vec<_> =
            lines.filter_map(|line| line.split("; finished").next()).map(str::to_owned).collect();
        Ok((run.status.code(), lines))
    };
    let expected = verdicts(rustc(), Variant::PLAIN)?;
    let found = verdicts(cutaway_for(variant, &[]), variant)?;
    if found == expected {
        Ok(())
    } else {
        Err(format!("expected {expected:#?}, found {found:#?}").into())
    }
}

fn compare_warnings(case: &Case) -> Result<(), Failed> {
    let theirs: Vec<_> = case.diagnostics(rustc())?.iter().flat_map(reports).collect();
    let ours = case.diagnostics(cutaway())?;
    match ours.iter().find(|it| reports(it).iter().any(|it| !theirs.contains(it))) {
        Some(extra) => Err(extra["rendered"].as_str().unwrap_or_default().into()),
        None => Ok(()),
    }
}
