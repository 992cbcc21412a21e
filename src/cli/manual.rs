//! `cutaway completions` and `cutaway man`. Both are made from the help, so neither can go stale.

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::arguments::Arguments;
use super::terminal::{to_stderr, to_stdout};

/// Gives the exit status.
pub fn completions(shell: Shell) -> u8 {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cutaway", &mut script);
    finish(to_stdout(&script).map_err(|cause| format!("cannot write the output: {cause}")))
}

/// Writes one page for the command, and one for each subcommand.
pub fn pages(directory: &Path) -> u8 {
    let command =
        Arguments::command().version(env!("CARGO_PKG_VERSION")).disable_version_flag(true);
    let written =
        fs::create_dir_all(directory).and_then(|()| clap_mangen::generate_to(command, directory));
    finish(written.map_err(|cause| format!("cannot write in `{}`: {cause}", directory.display())))
}

fn finish(outcome: Result<(), String>) -> u8 {
    outcome.inspect_err(|problem| to_stderr(&format!("error: {problem}\n"))).map_or(1, |()| 0)
}
