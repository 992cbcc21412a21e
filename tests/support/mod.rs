//! What the whole-program tests share: finding the programs, and starting the two compilers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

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
}

pub fn rustc() -> Command {
    Command::new("rustc")
}

/// Its compiled library goes under `target/`, and not into the user's cache.
pub fn cutaway() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}
