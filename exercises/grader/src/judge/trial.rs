//! Runs a compiler on a case, and the program that it makes, in a directory of their own.

use std::fmt;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::compilation::Compilation;
use super::shorten;
use crate::case::Case;
use crate::exercise::{Build, Exercise};
use crate::files;
use crate::kit::Kit;
use crate::leaf::FINISHED_VARIABLE;
use crate::limits::{self, Finished};

/// What the case's program is called, in the trial's directory.
pub const FILE: &str = "case.rs";

/// A case, and a directory to try it in.
pub struct Trial<'a> {
    pub(super) kit: &'a Kit,
    pub(super) exercise: &'a Exercise,
    pub(super) case: &'a Case,
    scratch: TempDir,
}

/// How far a compiler is asked to go.
pub(super) enum Goal {
    Check,
    Executable,
}

/// The compiler came to no end of its own. This says why, in a student's terms.
#[derive(Debug)]
pub(super) struct Breakdown(String);

impl<'a> Trial<'a> {
    pub fn new(kit: &'a Kit, exercise: &'a Exercise, case: &'a Case) -> Result<Trial<'a>> {
        let scratch = tempfile::Builder::new().prefix("cutaway-case-").tempdir()?;
        files::write(&scratch.path().join(FILE), &case.program)?;
        Ok(Trial { kit, exercise, case, scratch })
    }

    pub(super) fn compile(&self, compiler: &Path, goal: Goal) -> Result<Compilation> {
        let finished = match goal {
            Goal::Check => self.ask(compiler, &["check", FILE])?,
            Goal::Executable => self.ask(compiler, &[FILE, "-o", "case"])?,
        };
        Ok(Compilation::read(&finished, self.exercise.lint.as_deref()))
    }

    /// Runs the program that has been compiled, or for a crate that is built alone, its harness.
    pub(super) fn run(&self, compiler: &Path) -> Result<Finished> {
        if self.exercise.build() == Build::Unit {
            return self.run_student(&mut self.command(compiler, &[FILE]));
        }

        // GNU's linker makes its output executable with `chmod`, which a confined one cannot call.
        // If there is no such file, running it says so.
        let scratch = self.scratch.path();
        let _ = fs::set_permissions(scratch.join("case"), Permissions::from_mode(0o700));
        limits::run(&mut self.command(Path::new("./case"), &[]), scratch)
    }

    /// The text whose lines the case counts.
    pub(super) fn listing(&self, compiler: &Path) -> Result<String> {
        if let Some(function) = &self.case.mir_of {
            return self.mir_of(compiler, function);
        }
        let mut arguments = vec!["show"];
        arguments.extend(self.case.shows.iter().map(String::as_str));
        arguments.push(FILE);
        Ok(self.ask(compiler, &arguments)?.stdout)
    }

    /// The lines of `--emit=mir` between this function's heading and the next.
    fn mir_of(&self, compiler: &Path, function: &str) -> Result<String> {
        self.ask(compiler, &[FILE, "--emit=mir", "-o", "case.mir"])?;
        let all = files::read(&self.scratch.path().join("case.mir")).unwrap_or_default();

        let is_heading = |line: &str| line.starts_with("fn ");
        let mut lines = all.lines();
        if !lines.any(|line| is_heading(line) && line.contains(&format!("{function}("))) {
            bail!(Breakdown(format!("there is no MIR for `{function}`")));
        }
        Ok(lines.take_while(|line| !is_heading(line)).collect::<Vec<_>>().join("\n"))
    }

    /// Runs a compiler with these arguments, and those that every run of this case has.
    fn ask(&self, compiler: &Path, arguments: &[&str]) -> Result<Finished> {
        let mut command = self.command(compiler, arguments);
        command.args(self.exercise.flags_of(self.case)).arg("--error-format=json");
        command.arg("--sysroot").arg(&self.kit.sysroot);
        if compiler == self.kit.shipped() {
            ended_well(limits::run(&mut command, self.scratch.path())?)
        } else {
            self.run_student(&mut command)
        }
    }

    fn command(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = self.kit.command(limits::CASE, program, &[], self.scratch.path());
        command.args(arguments);
        command
    }

    /// Its `main` must return. An `exit(0)` would otherwise pass every case that is to be accepted.
    fn run_student(&self, command: &mut Command) -> Result<Finished> {
        let proof = self.scratch.path().join("finished");
        let finished = limits::run(command.env(FINISHED_VARIABLE, &proof), self.scratch.path())?;
        let has_returned = fs::remove_file(proof).is_ok();

        let finished = ended_well(finished)?;
        if !has_returned {
            bail!(Breakdown("your code ended the process early".to_owned()));
        }
        Ok(finished)
    }
}

/// A compiler accepts a program with the status 0, and refuses it with 1. Any other is a breakdown.
fn ended_well(finished: Finished) -> Result<Finished> {
    let why = match &finished.ending {
        Ok(0 | 1) => return Ok(finished),
        Ok(code) => match finished.stderr.split_once("panicked at ") {
            Some((_, panic)) => {
                let place_and_message: Vec<&str> = panic.lines().take(2).collect();
                format!("a panic at {}", place_and_message.join("\n"))
            }
            None => format!("the compiler gave the status {code}\n{}", finished.stderr),
        },
        Err(trouble) => format!("your code {trouble}"),
    };
    bail!(Breakdown(shorten(&why)))
}

impl Breakdown {
    /// Tells a breakdown, which costs a student one case, from a failure of the grader's own.
    pub(super) fn catch<T>(result: Result<T>) -> Result<Result<T, String>> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(error) => {
                let Breakdown(why) = error.downcast()?;
                Ok(Err(why))
            }
        }
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Breakdown {}
