//! cutaway as a process among others: signals, terminals, and what it leaves behind.

#[allow(dead_code, reason = "other tests use the rest")]
#[path = "../support/project.rs"]
mod project;
mod running;
mod viewer;

use std::process::Child;
use std::thread;
use std::time::Duration;

use project::Project;
use rustix::process::{Pid, Signal, kill_process};

fn send(signal: Signal, child: &Child) {
    kill_process(Pid::from_child(child), signal).expect("the child has not been waited for");
}

/// The limit only keeps a failing test from hanging.
#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came about that {what}");
}

/// The letter for a process's state, such as `T` for stopped. One that has ended has none.
fn state_of(pid: u32) -> Option<char> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    status.rsplit_once(") ")?.1.chars().next().filter(|&state| state != 'Z')
}
