//! `cutaway run` stands in for the program.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use rustix::process::Signal;

use crate::{Project, send, state_of, wait_until};

/// Says who it is, and waits for the end of its input. It answers SIGUSR1 by exiting with 7.
const WAITER: &str = r#"
unsafe extern "C" {
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn _exit(status: i32) -> !;
}

extern "C" fn leave(_: i32) {
    unsafe { _exit(7) }
}

fn main() {
    unsafe { signal(10, leave) };
    println!("{} {}", std::process::id(), std::env::current_exe().unwrap().display());
    std::io::stdin().read_line(&mut String::new()).unwrap();
}
"#;

struct Running {
    cutaway: Child,
    program: u32,
    executable: PathBuf,
    _project: Project,
}

impl Running {
    fn start(line: &str) -> Running {
        let project = Project::new(WAITER);
        let mut command = project.command(line);
        command.env("TMPDIR", project.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut cutaway = command.spawn().unwrap();

        let mut said = String::new();
        BufReader::new(cutaway.stdout.take().unwrap()).read_line(&mut said).unwrap();
        let (program, executable) = said.trim_end().split_once(' ').unwrap();
        let program = program.parse().unwrap();
        Running { cutaway, program, executable: executable.into(), _project: project }
    }

    /// Keeps the program's input open, so that only the signal can end it.
    fn end_with(&mut self, signal: Signal) -> std::process::ExitStatus {
        send(signal, &self.cutaway);
        wait_until("the program ended", || state_of(self.program).is_none());
        self.cutaway.wait().unwrap()
    }
}

#[test]
fn the_executable_is_there_for_as_long_as_the_program_runs() {
    let mut running = Running::start("cutaway run app.rs");
    assert!(running.executable.exists());
    assert!(running.cutaway.wait().unwrap().success());
    assert!(!running.executable.exists());
}

#[test]
fn a_signal_reaches_the_programs_handler() {
    assert_eq!(Running::start("cutaway run app.rs").end_with(Signal::USR1).code(), Some(7));
}

#[test]
fn a_signal_that_ends_the_program_ends_cutaway_and_leaves_no_file() {
    let mut running = Running::start("cutaway run app.rs");
    assert_eq!(running.end_with(Signal::TERM).signal(), Some(libc::SIGTERM));
    assert!(!running.executable.exists());
}

#[test]
fn killing_cutaway_leaves_no_orphan() {
    let mut running = Running::start("cutaway run app.rs");
    assert_eq!(running.end_with(Signal::KILL).signal(), Some(libc::SIGKILL));
}

#[test]
fn under_nohup_the_program_outlives_a_hangup() {
    let mut running =
        Running::start(&format!("nohup {} run app.rs", env!("CARGO_BIN_EXE_cutaway")));
    send(Signal::HUP, &running.cutaway);
    assert_eq!(running.end_with(Signal::USR1).code(), Some(7));
}
