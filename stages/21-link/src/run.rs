//! Runs the linker, and puts the executable in place only once it is complete.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use base::Diagnostic;
use mir::LinkJob;

use crate::command::arguments;
use crate::errors;

pub fn link(job: &LinkJob) -> Result<(), Box<Diagnostic>> {
    let cannot_write = |cause: io::Error| Box::new(errors::cannot_write(&job.output, &cause));
    // A rename would put a file in the place of a device such as `/dev/null`.
    if job.output.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return run_linker(job, &job.output);
    }

    // A rename is one step only within a file system, so the unfinished file goes beside the output.
    let directory = job.output.parent().unwrap_or(Path::new("."));
    let unfinished = tempfile::Builder::new().prefix(".cutaway-link-").tempdir_in(directory);
    // The error itself would name the temporary directory, which the user never asked for.
    let unfinished = unfinished.map_err(|cause| cannot_write(cause.kind().into()))?;
    let executable = unfinished.path().join("executable");
    run_linker(job, &executable)?;
    std::fs::rename(executable, &job.output).map_err(cannot_write)
}

fn run_linker(job: &LinkJob, output: &Path) -> Result<(), Box<Diagnostic>> {
    let linker = &job.linker;
    let arguments = arguments(job, output).into_iter().map(|argument| argument.text);
    let failure = match Command::new(linker).args(arguments).stdin(Stdio::null()).output() {
        Ok(finished) if finished.status.success() => return Ok(()),
        Ok(finished) => errors::linker_failed(linker, &finished),
        Err(cause) if cause.kind() == ErrorKind::NotFound => errors::linker_not_found(linker),
        Err(cause) => errors::cannot_run_linker(linker, &cause),
    };
    Err(Box::new(failure))
}
