//! Runs a process that may hang, crash, or fill the memory or the disk.
//!
//! The limit that matters is on processor time, so that a busy machine changes no mark. The one on
//! the clock is far above it, for a process that sleeps.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};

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
/// The status of `timeout` when the clock runs out.
const TIMED_OUT: i32 = 124;

pub struct Finished {
    /// The exit status, or what happened in place of one, as in "it ran out of time".
    pub ending: Result<i32, String>,
    pub stdout: String,
    pub stderr: String,
}

impl Limits {
    /// A command whose next argument is the program to limit.
    pub fn command(self) -> Command {
        let mut command = Command::new("timeout");
        command.args(["--kill-after=1", &(self.seconds * CLOCK_FACTOR).to_string(), "prlimit"]);
        command.arg(format!("--cpu={}:{}", self.seconds, self.seconds + 1));
        command.arg(format!("--data={}", self.gigabytes << 30));
        command.arg(format!("--fsize={}", self.file_megabytes << 20));
        command.args(["--core=0", "--"]);
        command
    }
}

/// Runs what [`Limits::command`] made. Its temporary files go in `scratch`.
pub fn run(command: &mut Command, scratch: &Path) -> Result<Finished> {
    // These files have no names, so the process cannot put anything else in their place.
    let stdout = tempfile::tempfile()?;
    let stderr = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    command.env("TMPDIR", scratch).env("RUST_BACKTRACE", "0");

    let mut child = command.spawn().context("cannot run `timeout`")?;
    let status = child.wait()?;
    // `timeout` leads a process group. This fails if, as is usual, nothing is left in it.
    let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);

    let stdout = start_of(stdout)?;
    let stderr = start_of(stderr)?;
    Ok(Finished { ending: ending(status, &stderr), stdout, stderr })
}

/// Tells an exit from each way of going over a limit.
fn ending(status: ExitStatus, stderr: &str) -> Result<i32, String> {
    let trouble = if status.code() == Some(TIMED_OUT) || status.signal() == Some(libc::SIGXCPU) {
        "ran out of time: is there an endless loop?"
    } else if status.signal() == Some(libc::SIGXFSZ) {
        "wrote too much: is there an endless loop?"
    } else if stderr.contains("memory allocation of") || stderr.contains("unable to allocate") {
        "ran out of memory: is there an endless loop or recursion?"
    } else if stderr.contains("overflowed its stack") {
        "recursed without end"
    } else {
        return status.code().ok_or_else(|| format!("was stopped ({status})"));
    };
    Err(trouble.to_owned())
}

fn start_of(mut output: File) -> Result<String> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(OUTPUT_KEPT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
