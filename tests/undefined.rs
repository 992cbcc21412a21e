//! Each kind of undefined behaviour in `tests/undefined/`, beside the nearest things that are fine.
//!
//! Every `pub fn` there is a program of its own. In `reported.rs`, a comment `//~ 1` marks the line
//! of the first step in the error, and the last step's comment also has a part of the message.

#[expect(dead_code, reason = "only some of it is needed here")]
mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use support::{Case, cutaway, rustc};

const FEWEST_PROGRAMS: usize = 10;

/// One `pub fn`, and what its comments say.
#[derive(Clone, Default)]
struct Program {
    name: String,
    message: String,
    /// The number of each step, and its line.
    steps: Vec<(u64, u64)>,
    line_of_fault: u64,
}

fn main() {
    let mut trials = Vec::new();
    for case in Case::all("undefined") {
        let programs = programs_in(&case.source);
        assert!(programs.len() >= FEWEST_PROGRAMS, "{} has too few programs", case.name);
        let source = with_main(&case.source, &programs);

        if case.name.ends_with("near_misses") {
            trials.push(Trial::test(case.name, move || none_is_reported(&source)));
            continue;
        }
        for program in programs {
            let name = format!("{} {}", case.name, program.name);
            let source = source.clone();
            trials.push(Trial::test(name, move || is_reported(&source, &program)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn programs_in(source: &str) -> Vec<Program> {
    let mut programs = Vec::new();
    for (number, line) in (1..).zip(source.lines()) {
        if let Some(name) = line.strip_prefix("pub fn ").and_then(|rest| rest.split('(').next()) {
            programs.push(Program { name: name.to_owned(), ..Program::default() });
        }
        let Some((_, comment)) = line.split_once("//~ ") else { continue };
        let program = programs.last_mut().expect("a comment is inside a program");

        let message = comment.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ');
        let steps = comment.split(' ').map_while(|word| word.parse().ok());
        program.steps.extend(steps.map(|step| (step, number)));
        program.steps.sort();
        if !message.is_empty() {
            program.message = message.to_owned();
            program.line_of_fault = number;
        }
    }
    programs
}

/// `main` runs the program that its argument names, or else all of them.
fn with_main(source: &str, programs: &[Program]) -> String {
    let mut text = format!("{source}fn main() {{\nlet wanted = std::env::args().nth(1);\n");
    for Program { name, .. } in programs {
        text += &format!("if wanted.as_deref().is_none_or(|it| it == {name:?}) {{ {name}() }}\n");
    }
    text + "}\n"
}

fn compile(mut compiler: Command, directory: &Path, arguments: &str) -> Result<Output, Failed> {
    compiler.current_dir(directory).args(arguments.split(' '));
    Ok(compiler.output()?)
}

fn is_reported(source: &str, expected: &Program) -> Result<(), Failed> {
    let directory = tempfile::tempdir()?;
    fs::write(directory.path().join("main.rs"), source)?;
    let flags = "run --interpret main.rs --cap-lints allow --error-format json";
    let run = compile(cutaway(), directory.path(), &format!("{flags} -- {}", expected.name))?;
    let said = String::from_utf8(run.stderr)?;
    let error: Value = serde_json::from_str(said.lines().next().ok_or("nothing is reported")?)?;

    let mut steps = Vec::new();
    let mut line_of_fault = None;
    for span in error["spans"].as_array().into_iter().flatten() {
        let line = span["line_start"].as_u64().ok_or("a span has no line")?;
        let step = span["label"].as_str().and_then(|label| label.split_once(". ")?.0.parse().ok());
        steps.extend(step.map(|step: u64| (step, line)));
        if span["is_primary"] == true {
            line_of_fault = Some(line);
        }
    }
    steps.sort();

    let message = error["message"].as_str().unwrap_or_default();
    let is_right = message.starts_with("undefined behaviour: ")
        && message.contains(&expected.message)
        && line_of_fault == Some(expected.line_of_fault)
        && steps == expected.steps
        && run.status.code() == Some(1);
    if is_right { Ok(()) } else { Err(error["rendered"].as_str().unwrap_or(&said).into()) }
}

/// Their own assertions must hold too, both here and under rustc.
fn none_is_reported(source: &str) -> Result<(), Failed> {
    let directory = tempfile::tempdir()?;
    let directory = directory.path();
    fs::write(directory.join("main.rs"), source)?;
    let succeeds = |run: Output| match String::from_utf8_lossy(&run.stderr) {
        said if run.status.success() && said.is_empty() => Ok(()),
        said => Err(Failed::from(format!("{}\n{said}", run.status))),
    };

    succeeds(compile(rustc(), directory, "main.rs --edition 2024 --cap-lints allow")?)?;
    succeeds(Command::new(directory.join("main")).output()?)?;
    for in_library in ["no", "yes"] {
        let flags = format!(
            "run --interpret main.rs -A warnings -Z interpret-library-borrows={in_library}"
        );
        succeeds(compile(cutaway(), directory, &flags)?)?;
    }
    Ok(())
}
