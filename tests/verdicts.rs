//! Holds rustc and cutaway to the one-line programs in `tests/verdicts/`.
//!
//! A line is `VERDICT | PROGRAM`. The verdict is `ok`, or a code that must be among the errors, or
//! `error` for any. An edition may follow it. A program with no `main` is given an empty one.
//! A file that starts with `//@ only: x86_64` is left out on any other machine.

use std::fs;
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let mut trials = Vec::new();
    for path in glob::glob("tests/verdicts/*.txt").unwrap().map(Result::unwrap) {
        let topic = path.file_stem().unwrap().display().to_string();
        let table = fs::read_to_string(&path).unwrap();
        let only = table.lines().next().and_then(|first| first.strip_prefix("//@ only: "));
        if only.is_some_and(|arch| arch != std::env::consts::ARCH) {
            continue;
        }
        for (name, compiler) in [("Rustc", "rustc"), ("Cutaway", env!("CARGO_BIN_EXE_cutaway"))] {
            let table = table.clone();
            trials.push(Trial::test(format!("{topic} {name}"), move || check(&table, compiler)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn check(table: &str, compiler: &str) -> Result<(), Failed> {
    let mut problems = String::new();
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        let (head, program) = line.split_once(" | ").ok_or(format!("no verdict: {line}"))?;
        let (verdict, edition) = head.trim().split_once(' ').unwrap_or((head.trim(), "2024"));

        let (status, said) = compile(compiler, program, edition)?;
        let is_right = match verdict {
            "ok" => status == Some(0),
            "error" => status == Some(1) && !said.contains("unsupported:"),
            code => status == Some(1) && said.contains(&format!("error[{code}]")),
        };
        if !is_right {
            problems += &format!("{line}\n{said}\n");
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

fn compile(compiler: &str, program: &str, edition: &str) -> Result<(Option<i32>, String), Failed> {
    let directory = tempfile::tempdir()?;
    let main = if program.contains("fn main") { "" } else { "fn main() {}" };
    fs::write(directory.path().join("line.rs"), format!("{program}\n{main}"))?;

    let output = Command::new(compiler)
        .args(["line.rs", "--edition", edition, "--emit=metadata"])
        .args(["-Awarnings", "--error-format=short"])
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .current_dir(&directory)
        .output()?;
    Ok((output.status.code(), String::from_utf8(output.stderr)?))
}
