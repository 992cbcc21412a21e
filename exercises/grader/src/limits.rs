//! Runs a process that may hang, crash, or fill the memory or the disk. This is no sandbox.
//!
//! The limit that matters is on processor time, so that a busy machine changes no mark. The one on
//! the clock is far above it, for a process that sleeps.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct Limits {
    seconds: u32,
    gigabytes: u64,
    /// Of any one file, and so of the output.
    file_megabytes: u64,
}

pub const CASE: Limits = Limits { seconds: 3, gigabytes: 2, file_megabytes: 32 };
pub const BUILD: Limits = Limits { seconds: 90, gigabytes: 4, file_megabytes: 512 };

const CLOCK_FACTOR: u32 = 7;
const OUTPUT_KEPT: u64 = 1 << 20;

const SIGXCPU: i32 = 24;
const SIGXFSZ: i32 = 25;

pub struct Finished {
    /// The exit status, or what happened in place of one, as in "it ran out of time".
    pub ending: Result<i32, String>,
    pub stdout: String,
    pub stderr: String,
}

impl Limits {
    pub fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("timeout");
        command.args(["--kill-after=1", &(self.seconds * CLOCK_FACTOR).to_string(), "prlimit"]);
        command.arg(format!("--cpu={}:{}", self.seconds, self.seconds + 1));
        command.arg(format!("--data={}", self.gigabytes << 30));
        command.arg(format!("--fsize={}", self.file_megabytes << 20));
        command.args(["--core=0", "--"]).arg(program).env("RUST_BACKTRACE", "0");
        command
    }
}

/// Runs what [`Limits::command`] made. Its output and its temporary files go in `scratch`.
pub fn run(command: &mut Command, scratch: &Path) -> Result<Finished> {
    let (stdout, stderr) = (scratch.join("stdout"), scratch.join("stderr"));
    command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let status = command.env("TMPDIR", scratch).status().context("cannot run `timeout`")?;
    let (stdout, stderr) = (start_of(&stdout), start_of(&stderr));
    let has_not_started = matches!(status.code(), Some(125..=127))
        && (stderr.starts_with("timeout: ") || stderr.starts_with("prlimit: "));
    ensure!(!has_not_started, "{}", stderr.trim_end());
    let stopped = format!("was stopped ({status})");
    let ending = match (status.code(), status.signal()) {
        (Some(124), _) | (_, Some(SIGXCPU)) => Err("ran out of time: is there an endless loop?"),
        (_, Some(SIGXFSZ)) => Err("wrote too much: is there an endless loop?"),
        _ if stderr.contains("memory allocation of") || stderr.contains("unable to allocate") => {
            Err("ran out of memory: is there an endless loop or recursion?")
        }
        _ if stderr.contains("overflowed its stack") => Err("recursed without end"),
        (Some(code), _) => Ok(code),
        (None, _) => Err(stopped.as_str()),
    }
    .map_err(str::to_owned);
    Ok(Finished { ending, stdout, stderr })
}

/// Output that the process has removed is no output.
fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(OUTPUT_KEPT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
