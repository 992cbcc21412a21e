//! `cargo cutaway ARGS` runs this, which becomes the `cutaway ARGS` that is installed beside it.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let cutaway = env::current_exe().unwrap_or_default().with_file_name("cutaway");

    // cargo passes on the word that it was given.
    let mut arguments = env::args_os().skip(1).peekable();
    arguments.next_if(|first| first == "cutaway");

    let cause = Command::new(&cutaway).args(arguments).exec();
    eprintln!("error: cannot run `{}`: {cause}", cutaway.display());
    ExitCode::FAILURE
}
