//! What the whole-program tests share: finding the programs, and starting the two compilers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::Failed;
use serde_json::Value;

/// A program under `tests/`.
#[derive(Clone)]
pub struct Case {
    /// As in `closures/captures`.
    pub name: String,
    pub path: PathBuf,
    pub source: String,
}

impl Case {
    /// Every `tests/SUITE/TOPIC/NAME.rs`.
    pub fn all(suite: &str) -> Vec<Case> {
        let root = Path::new("tests").join(suite);
        let pattern = format!("{}/*/*.rs", root.display());
        let case = |path: PathBuf| Case {
            name: path.strip_prefix(&root).unwrap().with_extension("").display().to_string(),
            source: fs::read_to_string(&path).unwrap(),
            path,
        };
        glob::glob(&pattern).unwrap().map(Result::unwrap).map(case).collect()
    }

    /// The text after `//@ NAME:`.
    pub fn directive(&self, name: &str) -> Option<&str> {
        let value = |line| str::strip_prefix(line, "//@ ")?.strip_prefix(name)?.strip_prefix(':');
        self.source.lines().find_map(value).map(str::trim)
    }

    /// Gives `compiler` this program and its flags.
    pub fn given_to(&self, mut compiler: Command) -> Command {
        let flags = self.directive("flags").unwrap_or_default();
        compiler.arg(&self.path).args(flags.split_whitespace());
        if !flags.contains("--edition") {
            compiler.args(["--edition", "2024"]);
        }
        compiler
    }

    /// What a compiler says of this program, as JSON. It is an error if the compiler crashes.
    pub fn diagnostics(&self, compiler: Command) -> Result<Vec<Value>, Failed> {
        let directory = tempfile::tempdir()?;
        let mut compiler = self.given_to(compiler);
        // rustc finds a certain panic only on its way to making code.
        compiler.args(["--error-format", "json", "--emit", "mir", "-o"]);
        let output = compiler.arg(directory.path().join("output")).output()?;
        let text = String::from_utf8(output.stderr)?;
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(text.into());
        }
        Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    }
}

/// A diagnostic's code, with each line that it is chiefly about. One inside another crate's macro
/// counts for the line that calls it.
pub fn reports(diagnostic: &Value) -> Vec<(u64, String)> {
    let code = diagnostic["code"]["code"].as_str().unwrap_or("error");
    let file_of = |span: &Value| span["file_name"].as_str().map(str::to_owned);
    let is_foreign = |file: String| {
        file.starts_with('<') || file.contains("/rustlib/") || file.starts_with("/rustc/")
    };
    let line_of = |mut span: &Value| {
        while is_foreign(file_of(span)?) {
            span = &span["expansion"]["span"];
        }
        Some((span["line_start"].as_u64()?, code.to_owned()))
    };
    let spans = diagnostic["spans"].as_array().into_iter().flatten();
    spans.filter(|span| span["is_primary"] == true).filter_map(line_of).collect()
}

pub fn rustc() -> Command {
    Command::new("rustc")
}

/// Its compiled library goes under `target/`, and not into the user's cache.
/// `CUTAWAY_UNDER_TEST` names another build to test, such as the one that cutaway made.
pub fn cutaway() -> Command {
    let other = std::env::var_os("CUTAWAY_UNDER_TEST");
    let mut command = Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_cutaway").into()));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}
