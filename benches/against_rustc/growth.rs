//! How much longer cutaway takes over ten times the input. The goal is twelve times at most.
//!
//! `cargo bench --bench against_rustc -- growth`, or `-- "growth, check"` for one command.

use std::path::Path;
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::shapes::{self, Shape};
use crate::{Bench, CUTAWAY, SCRATCH, written};

/// The quickest of this many runs counts.
const RUNS: usize = 3;

/// What shows a program writes many times as much as it reads, so it is given smaller ones.
const SHRINK_FOR_LISTINGS: usize = 6;

/// Each `show` is timed on a shape with many bodies, and on one with a long body.
const SHOWN: [&str; 2] = ["functions", "printlns"];

const STAGES: &str = "tokens ast expanded names hir types thir mir borrows drops coroutines \
    interpret memory passes mono layouts units llvm llvm-passes asm link queries";

pub fn measure(bench: &Bench) {
    println!("{:44} {:>6} {:>9} {:>9} {:>6}", "", "n", "at n", "at 10n", "ratio");
    let page = Path::new(SCRATCH).join("growth.html").display().to_string();
    let executable = Path::new(SCRATCH).join("growth").display().to_string();

    for shape in shapes::ALL.iter().copied().flatten() {
        row(bench, "check", shape, shape.size, &["check"]);
        row(bench, "debug", shape, shape.size, &["-o", &executable]);

        if SHOWN.contains(&shape.name) {
            let size = shape.size / SHRINK_FOR_LISTINGS;
            for stage in STAGES.split_whitespace() {
                row(bench, &format!("show {stage}"), shape, size, &["show", stage]);
            }
            row(bench, "export", shape, size, &["export", "-o", &page]);
        }
    }
}

fn row(bench: &Bench, way: &str, shape: &Shape, size: usize, arguments: &[&str]) {
    let name = format!("growth, {way}, {}", shape.name);
    if !name.contains(&bench.filter) {
        return;
    }
    let [small, large] = [size, 10 * size].map(|size| {
        let program = written(shape.name, &shape.program(size));
        (0..RUNS).map(|_| processor_time(arguments, &program)).fold(f64::INFINITY, f64::min)
    });
    println!("{name:44} {size:6} {small:6.0} ms {large:6.0} ms {:6.1}", large / small);
}

/// In milliseconds, on all threads, the kernel's work included. Unlike the time on the clock, it
/// does not fall where only the larger program keeps a second core busy.
fn processor_time(arguments: &[&str], program: &Path) -> f64 {
    let mut command = Command::new(CUTAWAY);
    command.args(arguments).arg(program).env("XDG_CACHE_HOME", SCRATCH);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let usage = child.wait4().unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    (usage.rusage.utime + usage.rusage.stime).as_secs_f64() * 1e3
}
