//! Asks rustc what an example should do, and remembers the answer.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::examples::Example;
use crate::trial::{Mode, Outcome, TIMED_OUT, Trial};

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Expected {
    /// There is no `stdout` if it is not the same each time.
    Runs {
        status: i32,
        stdout: Option<String>,
    },
    Rejected {
        code: String,
    },
    /// The example is no fair test: it needs another file, never ends, or has an error with no code.
    Nothing,
}

/// A program with one of these in it prints what depends on the run, or on a hash function.
const VARIES: [&str; 7] =
    [":p}", "as_ptr", "env!", "env::", "SystemTime", "Instant", "DefaultHasher"];

/// rustc says one of these of a crate or a module that it cannot find.
const NEEDS_ANOTHER_FILE: [&str; 3] = ["E0463", "E0583", "unlinked crate"];

/// rustc is asked only if `answers` does not hold what it said before.
pub fn expectation(example: &Example, mode: Mode, answers: &Path) -> Result<Expected> {
    let level = if mode == Mode::Release { "-Copt-level=3" } else { "-Copt-level=0" };
    let answer = answers.join(format!("{}{level}.json", example.file_stem()));
    if let Some(known) = fs::read(&answer).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
        return Ok(known);
    }
    let expected = ask(example, level)?;
    fs::write(answer, serde_json::to_vec(&expected)?)?;
    Ok(expected)
}

fn ask(example: &Example, level: &str) -> Result<Expected> {
    let trial = Trial::new(example)?;
    let build = trial.compile(Path::new("rustc"), &[level])?;
    let is_valid = build.status == 0;

    let page_disagrees = example.is_valid == Some(!is_valid);
    let needs_more = NEEDS_ANOTHER_FILE.iter().any(|sign| build.stderr.contains(sign));
    if page_disagrees || needs_more {
        return Ok(Expected::Nothing);
    }
    if is_valid { expected_run(example, &trial) } else { Ok(expected_error(example, &build)) }
}

/// The error that the page promises, or if it promises none, the first that has a code.
fn expected_error(example: &Example, build: &Outcome) -> Expected {
    let mut codes = build.errors().into_iter().filter_map(|error| error.code);
    match codes.find(|code| example.code.as_ref().is_none_or(|promised| promised == code)) {
        Some(code) => Expected::Rejected { code },
        None => Expected::Nothing,
    }
}

fn expected_run(example: &Example, trial: &Trial) -> Result<Expected> {
    let first = trial.run()?;
    if first.status >= TIMED_OUT {
        return Ok(Expected::Nothing);
    }
    let stdout = trial.comparable(&first.stdout);
    let is_steady = stdout.is_empty() || always_prints(&stdout, example, trial)?;
    Ok(Expected::Runs { status: first.status, stdout: is_steady.then_some(stdout) })
}

fn always_prints(stdout: &str, example: &Example, trial: &Trial) -> Result<bool> {
    if VARIES.iter().any(|sign| example.source.contains(sign)) {
        return Ok(false);
    }
    // A small hash table often comes out in one order by chance.
    let reruns = if example.source.contains("Hash") { 20 } else { 2 };
    for _ in 0..reruns {
        if trial.comparable(&trial.run()?.stdout) != stdout {
            return Ok(false);
        }
    }
    Ok(true)
}
