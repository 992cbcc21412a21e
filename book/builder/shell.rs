//! Runs a chapter's commands as its reader would: in `bash`, among the book's programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::repository;

/// A copy of `book/programs`, so that what one chapter writes is gone before the next.
pub struct Shell {
    directory: TempDir,
    path: OsString,
}

/// The directory that holds `cutaway`, `toy` and `examples/`. Cargo builds them, unless the
/// environment names one.
pub fn programs() -> Result<PathBuf> {
    if let Some(directory) = env::var_os("CUTAWAY_BIN_DIR").map(PathBuf::from) {
        let compiler = directory.join("cutaway");
        ensure!(compiler.is_file(), "`CUTAWAY_BIN_DIR`: there is no `{}`", compiler.display());
        return Ok(directory.canonicalize()?);
    }
    let target = repository().join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--workspace",
        "--bins",
        "--examples",
        "--features=cranelift",
        "--target-dir",
    ]);
    cargo.arg(&target).current_dir(repository());
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the compiler does not build");
    Ok(target.join("debug"))
}

impl Shell {
    pub fn new(programs: &Path) -> Result<Shell> {
        // As deep as `book/programs`, so that `../../examples` means the same in both.
        let parent = repository().join("target");
        fs::create_dir_all(&parent)?;
        let directory = tempfile::Builder::new().prefix("book-").tempdir_in(parent)?;
        for file in repository().join("book/programs").read_dir()? {
            let file = file?;
            if file.path().extension().is_some_and(|extension| extension == "rs") {
                fs::copy(file.path(), directory.path().join(file.file_name()))?;
            }
        }

        let usual = env::var_os("PATH").unwrap_or_default();
        let ours = [programs.into(), programs.join("examples")];
        let path = env::join_paths(ours.into_iter().chain(env::split_paths(&usual)))?;
        Ok(Shell { directory, path })
    }

    /// Both streams of output, in the order in which they were written.
    pub fn run(&self, command: &str, status: i32) -> Result<String> {
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")])
            .current_dir(self.directory.path())
            .env("PATH", &self.path)
            .env("NO_COLOR", "1")
            .env_remove("RUST_BACKTRACE")
            .stdin(Stdio::null())
            .output()
            .context("cannot run bash")?;
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        let found = output.status;
        ensure!(found.code() == Some(status), "`{command}` gave {found}, not {status}:\n{text}");
        Ok(text)
    }
}
