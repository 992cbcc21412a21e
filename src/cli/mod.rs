//! The command line. It exits with 0 for success, 1 for an error in the program, 2 for a wrong
//! command line, and 101 for a bug in cutaway. `run` exits as the program does.

mod argument_files;
mod arguments;
mod commands;
mod compiling;
mod doctests;
mod doctor;
mod flags;
mod job;
mod learn;
mod lexing;
mod manual;
mod ordered;
mod package;
mod running;
mod settings;
mod terminal;
mod version;
mod viewing;
mod watch;

use std::process::ExitCode;
use std::thread;

use clap::Parser;
use session::Failure;

use crate::api::{Callbacks, Tool};
pub(crate) use flags::Flags;

/// The compiler recurses over trees as deep as the program's. Unused stack costs no memory.
pub(crate) const STACK_SIZE: usize = 256 << 20;

/// Does what the `cutaway` command does, with the arguments of this process.
pub fn main() -> ExitCode {
    run(|| None)
}

/// Does what the `cutaway` command does, with `callbacks` taking part.
///
/// A program that calls this takes every subcommand and flag, and can be cargo's `RUSTC`.
pub fn main_with(callbacks: impl Callbacks + Send) -> ExitCode {
    run(|| Some(Tool::new(callbacks)))
}

fn run(tool: impl FnOnce() -> Option<Tool> + Send + 'static) -> ExitCode {
    let words = argument_files::expand(std::env::args_os()).unwrap_or_else(|wrong| wrong.exit());
    let arguments = arguments::Arguments::parse_from(words);
    let compiler = thread::Builder::new().name("cutaway".to_owned()).stack_size(STACK_SIZE);
    let work = || commands::execute(arguments, tool().as_ref());
    let status = match compiler.spawn(work).map(|thread| thread.join()) {
        Ok(Ok(status)) => status,
        Ok(Err(_panic)) => {
            let bug = Failure::bug();
            let report = bug.diagnostic();
            terminal::to_stderr(&format!(
                "error: {}\nhelp: {}\n",
                report.message,
                report.helps.concat()
            ));
            bug.exit_status()
        }
        Err(cause) => {
            terminal::to_stderr(&format!("error: cannot start a thread: {cause}\n"));
            1
        }
    };
    ExitCode::from(status)
}
