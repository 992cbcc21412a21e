//! Runs the linker, and puts the result in place only once it is complete.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use base::Diagnostic;
use mir::{LinkJob, Product};

use crate::command::{ARCHIVER, Argument, JOINED, arguments, packing_arguments};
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
    let result = unfinished.path().join("result");
    match &job.product {
        Product::Executable | Product::SharedLibrary { .. } => run_linker(job, &result)?,
        Product::Archive { library } => {
            let joined = unfinished.path().join(JOINED);
            run_linker(job, &joined)?;
            run(Path::new(ARCHIVER), packing_arguments(&result, &joined, library))?;
        }
    }
    std::fs::rename(result, &job.output).map_err(cannot_write)
}

fn run_linker(job: &LinkJob, output: &Path) -> Result<(), Box<Diagnostic>> {
    run(&job.linker, arguments(job, output))
}

fn run(tool: &Path, arguments: Vec<Argument>) -> Result<(), Box<Diagnostic>> {
    let arguments = arguments.into_iter().map(|argument| argument.text);
    let failure = match Command::new(tool).args(arguments).stdin(Stdio::null()).output() {
        Ok(finished) if finished.status.success() => return Ok(()),
        Ok(finished) => errors::linker_failed(tool, &finished),
        Err(cause) if cause.kind() == ErrorKind::NotFound => errors::linker_not_found(tool),
        Err(cause) => errors::cannot_run_linker(tool, &cause),
    };
    Err(Box::new(failure))
}
