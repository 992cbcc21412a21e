//! Compiles and runs one example, in a directory of its own and with limits.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use clap::ValueEnum;
use serde_json::Value;
use tempfile::TempDir;

use crate::examples::Example;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mode {
    Debug,
    Release,
    /// `cutaway run --interpret`, against rustc's debug build
    Interpret,
}

pub struct Trial<'a> {
    example: &'a Example,
    directory: TempDir,
}

pub struct Outcome {
    /// 128 and more for a signal.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub struct CompileError {
    /// A lint that is denied has none.
    pub code: Option<String>,
    pub message: String,
}

/// What `timeout` exits with.
pub const TIMED_OUT: i32 = 124;

impl<'a> Trial<'a> {
    /// The file is always `main.rs`, so that both compilers give the crate one name.
    pub fn new(example: &'a Example) -> Result<Trial<'a>> {
        let directory = tempfile::tempdir()?;
        fs::write(directory.path().join("main.rs"), &example.source)?;
        Ok(Trial { example, directory })
    }

    pub fn compile(&self, compiler: &Path, arguments: &[&str]) -> Result<Outcome> {
        let common = ["main.rs", "--error-format=json", "--edition", &self.example.edition];
        self.limited("60", compiler, &[arguments, &common].concat())
    }

    pub fn run(&self) -> Result<Outcome> {
        self.limited("10", Path::new("./main"), &[])
    }

    fn limited(&self, seconds: &str, program: &Path, arguments: &[&str]) -> Result<Outcome> {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -c 0; ulimit -f 500000; ulimit -v 8000000; timeout \"$@\" >out"]);
        shell.args(["sh", seconds]).arg(program).args(arguments);
        let output = shell.current_dir(&self.directory).stdin(Stdio::null()).output()?;
        let stdout = fs::read(self.directory.path().join("out"))?;
        Ok(Outcome {
            status: output.status.code().unwrap_or(128),
            stdout: String::from_utf8_lossy(&stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        })
    }

    /// Threads may print their lines in any order.
    pub fn comparable(&self, stdout: &str) -> String {
        let mut lines: Vec<&str> = stdout.split('\n').collect();
        if self.example.source.contains("thread") {
            lines.sort_unstable();
        }
        lines.join("\n")
    }
}

impl Outcome {
    /// What a compiler reported with `--error-format=json`, less its warnings.
    pub fn errors(&self) -> Vec<CompileError> {
        let mut errors = Vec::new();
        for diagnostic in self.stderr.lines().flat_map(serde_json::from_str::<Value>) {
            if diagnostic["level"] == "error"
                && let Some(message) = diagnostic["message"].as_str()
            {
                let code = diagnostic["code"]["code"].as_str().filter(|it| it.starts_with("E0"));
                errors
                    .push(CompileError { code: code.map(str::to_owned), message: message.into() });
            }
        }
        errors
    }
}
