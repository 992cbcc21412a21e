//! Builds and runs each program in `tests/programs/`, with rustc and with cutaway, and interprets it.

mod support;

use std::fs::{self, File};
use std::process::{Command, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use support::{Case, cutaway, reports, rustc};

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
        use Way::*;
        for way in [Rustc, Debug, Optimized, Interpreted, Valgrind, Warnings, UnitTests] {
            let applies = match way {
                Interpreted => case.directive("not-interpreted").is_none(),
                Valgrind => case.name.starts_with("applications/"),
                UnitTests => case.source.contains("#[test]"),
                _ => true,
            };
            if !applies {
                continue;
            }
            let case = case.clone();
            let trial = Trial::test(format!("{} {way:?}", case.name), move || check(&case, way));
            trials.push(trial.with_ignored_flag(way == Way::Valgrind));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn check(case: &Case, way: Way) -> Result<(), Failed> {
    match way {
        Way::UnitTests => return compare_unit_tests(case),
        Way::Warnings => return compare_warnings(case),
        _ => {}
    }
    let directory = tempfile::tempdir()?;
    if way == Way::Interpreted {
        let mut interpreter = cutaway();
        // The library's own references are held to the aliasing rules too.
        interpreter.args(["run", "--interpret", "-Z", "interpret-library-borrows"]);
        // The program runs in the empty directory, where it must find itself by the usual name.
        std::os::unix::fs::symlink(fs::canonicalize("tests")?, directory.path().join("tests"))?;
        interpreter.current_dir(&directory);
        return compare(case, case.given_to(interpreter));
    }
    let executable = directory.path().join("program");
    let mut compiler = case.given_to(if way == Way::Rustc { rustc() } else { cutaway() });
    if way == Way::Optimized {
        compiler.args(["-O", "-C", "overflow-checks=on"]);
    }
    let build = compiler.arg("-o").arg(&executable).output()?;
    if !build.status.success() {
        return Err(String::from_utf8_lossy(&build.stderr).into());
    }

    let mut program = Command::new(&executable);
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
fn compare_unit_tests(case: &Case) -> Result<(), Failed> {
    let directory = tempfile::tempdir()?;
    let executable = directory.path().join("tests");
    let verdicts = |compiler| -> Result<_, Failed> {
        let build = case.given_to(compiler).args(["--test", "-o"]).arg(&executable).output()?;
        if !build.status.success() {
            return Err(String::from_utf8_lossy(&build.stderr).into());
        }
        let run = Command::new(&executable).arg("--test-threads=1").output()?;
        let text = String::from_utf8(run.stdout)?;
        let lines = text.lines().filter(|line| line.starts_with("test "));
        let lines: Vec<_> =
            lines.filter_map(|line| line.split("; finished").next()).map(str::to_owned).collect();
        Ok((run.status.code(), lines))
    };
    let (expected, found) = (verdicts(rustc())?, verdicts(cutaway())?);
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
