//! The harness that `--test` builds. The compiler lists the `#[test]` functions and calls `main`.
//!
//! Each test runs on a thread of its own, several at a time. Only the main thread reports.

mod options;
mod progress;
mod run;

use self::options::{HELP, Options};
use self::progress::{Progress, count_of_tests};
use self::run::Report;
use crate::process::{ExitCode, Termination};
use crate::sync::mpsc;
use crate::{env, rt, thread};

/// One `#[test]` function.
pub struct Test {
    pub name: &'static str,
    pub run: fn() -> Result<(), String>,
    /// The reason in `#[ignore]`, which may be empty.
    pub ignore: Option<&'static str>,
    /// The text that `#[should_panic]` expects, which may be empty.
    pub should_panic: Option<&'static str>,
}

/// Judges what a test returned.
pub fn outcome<T: Termination>(result: T) -> Result<(), String> {
    match result.report().0 {
        0 => Ok(()),
        status => Err(format!("the test ended with status {status}")),
    }
}

/// Runs the tests that the command line selects.
pub fn main(tests: &[Test]) -> ExitCode {
    let options = match Options::parse(env::args().skip(1)) {
        Ok(options) => options,
        Err(message) => {
            eprintln!("error: {message}");
            return rt::PANICKED;
        }
    };
    if options.help {
        let program = env::args().next().unwrap_or_default();
        println!("Usage: {program} [OPTIONS] [FILTERS...]\n\n{HELP}");
        return ExitCode::SUCCESS;
    }

    let mut selected: Vec<&Test> = tests.iter().filter(|test| options.selects(test)).collect();
    selected.sort_by_key(|test| test.name);
    if options.list {
        list(&selected, &options);
        return ExitCode::SUCCESS;
    }

    let mut progress = Progress::begin(&options, selected.len());
    run_all(&selected, &options, &mut progress);
    progress.sum_up(tests.len() - selected.len())
}

/// The terse list has only the tests, since a program reads it.
fn list(tests: &[&Test], options: &Options) {
    for test in tests {
        println!("{}: test", test.name);
    }
    if !options.is_terse() {
        let gap = if tests.is_empty() { "" } else { "\n" };
        println!("{gap}{}, 0 benchmarks", count_of_tests(tests.len()));
    }
}

fn run_all(tests: &[&Test], options: &Options, progress: &mut Progress<'_>) {
    let (sender, reports) = mpsc::channel::<Report<'_>>();
    let next_report = || reports.recv().expect("the sender outlives the tests");

    thread::scope(|scope| {
        let mut running = 0;
        for &test in tests {
            if running == options.threads {
                progress.finished(next_report());
                running -= 1;
            }

            progress.starting(test);
            if options.ignores(test) || options.only_benchmarks() {
                progress.ignored(test);
                continue;
            }
            let sender = sender.clone();
            let body = move || drop(sender.send(run::run(test, options)));
            run::thread_for(test).spawn_scoped(scope, body).expect("failed to spawn thread");
            running += 1;
        }

        for _ in 0..running {
            progress.finished(next_report());
        }
    });
}
