//! Asks rustc what an example should do, and remembers the answer.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::examples::Example;
use crate::trial::{Mode, TIMED_OUT, Trial};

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
    let needs_more =
        ["E0463", "E0583", "unlinked crate"].iter().any(|it| build.stderr.contains(it));
    if example.is_valid == Some(!is_valid) || needs_more {
        return Ok(Expected::Nothing);
    }
    if !is_valid {
        let mut codes = build.errors().into_iter().filter_map(|(code, _)| code);
        let code = codes.find(|code| example.code.as_ref().is_none_or(|promised| promised == code));
        return Ok(code.map_or(Expected::Nothing, |code| Expected::Rejected { code }));
    }
    let first = trial.run()?;
    if first.status >= TIMED_OUT {
        return Ok(Expected::Nothing);
    }
    let stdout = trial.comparable(&first.stdout);
    let mut is_steady = stdout.is_empty() || !VARIES.iter().any(|it| example.source.contains(it));
    // A small hash table often comes out in one order by chance.
    let reruns = if example.source.contains("Hash") { 20 } else { 2 };
    for _ in (0..reruns).filter(|_| !stdout.is_empty()) {
        is_steady = is_steady && trial.comparable(&trial.run()?.stdout) == stdout;
    }
    Ok(Expected::Runs { status: first.status, stdout: is_steady.then_some(stdout) })
}
