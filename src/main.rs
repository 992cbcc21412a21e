//! The `cutaway` command. It exits with 0 for success, 1 for an error in the program, 2 for a
//! wrong command line, and 101 for a bug in cutaway. `run` exits as the program does.

mod arguments;
mod commands;
mod flags;
mod terminal;
mod viewing;
mod watch;

use std::process::ExitCode;
use std::thread;

use clap::Parser;
use driver::Failure;

/// The compiler recurses over trees as deep as the program's. Unused stack costs no memory.
const STACK_SIZE: usize = 256 << 20;

fn main() -> ExitCode {
    let arguments = arguments::Arguments::parse();
    let compiler = thread::Builder::new().name("cutaway".to_owned()).stack_size(STACK_SIZE);
    let status = match compiler.spawn(|| commands::execute(arguments)).map(|thread| thread.join()) {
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
