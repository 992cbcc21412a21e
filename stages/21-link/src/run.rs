//! Runs the linker, and puts the executable in place only once it is complete.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use base::{Diagnostic, Level};
use mir::LinkJob;

use crate::command::arguments;

pub fn link(job: &LinkJob) -> Result<(), Box<Diagnostic>> {
    let cannot_write = |cause: io::Error| {
        Box::new(error(format!("cannot write `{}`: {cause}", job.output.display())))
    };
    // A rename would put a file in the place of a device such as `/dev/null`.
    if job.output.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return run_linker(job, &job.output);
    }
    // A rename is one step only within a file system, so the unfinished file goes beside the output.
    let directory = job.output.parent().unwrap_or(Path::new("."));
    let unfinished = tempfile::Builder::new().prefix(".cutaway-link-").tempdir_in(directory);
    let unfinished = unfinished.map_err(|cause| cannot_write(cause.kind().into()))?;
    let executable = unfinished.path().join("executable");
    run_linker(job, &executable)?;
    std::fs::rename(executable, &job.output).map_err(cannot_write)
}

fn run_linker(job: &LinkJob, output: &Path) -> Result<(), Box<Diagnostic>> {
    let linker = job.linker.display();
    let arguments = arguments(job, output).into_iter().map(|argument| argument.text);
    let failure = match Command::new(&job.linker).args(arguments).stdin(Stdio::null()).output() {
        Ok(finished) if finished.status.success() => return Ok(()),
        Ok(finished) => error(format!("linking with `{linker}` failed ({})", finished.status))
            .note(String::from_utf8_lossy(&finished.stderr).trim_end()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            error(format!("the linker `{linker}` was not found")).help(
                "install a C compiler: `sudo apt install build-essential` on Debian and Ubuntu, \
                 `sudo dnf install gcc` on Fedora",
            )
        }
        Err(cause) => error(format!("cannot run the linker `{linker}`: {cause}")),
    };
    Err(Box::new(failure))
}

fn error(message: String) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}
