//! The harness that `--test` builds. The compiler lists the `#[test]` functions and calls `main`.
//!
//! Tests run one at a time. Each gets a thread context of its own, so it has its own name, its own
//! thread-local values, and a buffer that catches what it prints.

use crate::io::{self, Write};
use crate::process::{ExitCode, Termination};
use crate::sync::{Arc, Mutex, PoisonError};
use crate::thread::{Context, Thread};
use crate::time::Instant;
use crate::{env, panic, rt};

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

#[derive(Default)]
struct Options {
    filters: Vec<String>,
    skips: Vec<String>,
    exact: bool,
    only_ignored: bool,
    include_ignored: bool,
    no_capture: bool,
    show_output: bool,
    quiet: bool,
    list: bool,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
        let mut options = Options::default();
        while let Some(argument) = arguments.next() {
            let (flag, attached) = match argument.split_once('=') {
                Some((flag, value)) if flag.starts_with("--") => (flag, Some(String::from(value))),
                _ => (argument.as_str(), None),
            };
            let name = flag.trim_start_matches('-');
            let value = || {
                attached
                    .or_else(|| arguments.next())
                    .ok_or_else(|| format!("Argument to option '{name}' missing"))
            };
            match flag {
                "--exact" => options.exact = true,
                "--ignored" => options.only_ignored = true,
                "--include-ignored" => options.include_ignored = true,
                "--nocapture" | "--no-capture" => options.no_capture = true,
                "--show-output" => options.show_output = true,
                "--quiet" | "-q" => options.quiet = true,
                "--list" => options.list = true,
                "--skip" => options.skips.push(value()?),
                "--test-threads" | "--color" => drop(value()?),
                _ if flag.starts_with('-') => return Err(format!("Unrecognized option: '{name}'")),
                _ => options.filters.push(String::from(flag)),
            }
        }
        Ok(options)
    }

    fn selects(&self, test: &Test) -> bool {
        let matches = |filter: &String| {
            if self.exact {
                test.name == filter.as_str()
            } else {
                test.name.contains(filter.as_str())
            }
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skips.iter().any(matches)
            && (!self.only_ignored || test.ignore.is_some())
    }
}

/// A test that has run, and what it printed.
struct Report {
    name: &'static str,
    output: String,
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
    let mut selected: Vec<&Test> = tests.iter().filter(|test| options.selects(test)).collect();
    selected.sort_by_key(|test| test.name);
    if options.list {
        list(&selected);
        return ExitCode::SUCCESS;
    }

    println!("\nrunning {}", count_of_tests(selected.len()));
    let (start, mut passed, mut failed) = (Instant::now(), Vec::new(), Vec::new());
    for test in &selected {
        match announce_and_run(test, &options) {
            Some(Ok(report)) => passed.push(report),
            Some(Err(report)) => failed.push(report),
            None => {}
        }
    }
    if options.show_output {
        print_reports("successes", &passed);
    }
    if !failed.is_empty() {
        print_reports("failures", &failed);
    }
    println!(
        "\ntest result: {}. {} passed; {} failed; {} ignored; 0 measured; {} filtered out; \
         finished in {:.2}s\n",
        if failed.is_empty() { "ok" } else { "FAILED" },
        passed.len(),
        failed.len(),
        selected.len() - passed.len() - failed.len(),
        tests.len() - selected.len(),
        start.elapsed().as_secs_f64(),
    );
    if failed.is_empty() { ExitCode::SUCCESS } else { rt::PANICKED }
}

fn count_of_tests(count: usize) -> String {
    format!("{count} test{}", if count == 1 { "" } else { "s" })
}

fn list(tests: &[&Test]) {
    tests.iter().for_each(|test| println!("{}: test", test.name));
    let gap = if tests.is_empty() { "" } else { "\n" };
    println!("{gap}{}, 0 benchmarks", count_of_tests(tests.len()));
}

/// `None` means that the test is ignored.
fn announce_and_run(test: &Test, options: &Options) -> Option<Result<Report, Report>> {
    let ignore = test.ignore.filter(|_| !options.only_ignored && !options.include_ignored);
    if !options.quiet {
        let mode =
            if test.should_panic.is_some() && ignore.is_none() { " - should panic" } else { "" };
        print!("test {}{mode} ... ", test.name);
    }
    let _ = io::stdout().flush();
    let result = ignore.is_none().then(|| run(test, options));
    let (mark, word) = match result {
        Some(Ok(_)) => ('.', "ok"),
        Some(Err(_)) => ('F', "FAILED"),
        None => ('i', "ignored"),
    };
    match ignore {
        _ if options.quiet => print!("{mark}"),
        Some("") | None => println!("{word}"),
        Some(reason) => println!("{word}, {reason}"),
    }
    result
}

fn run(test: &Test, options: &Options) -> Result<Report, Report> {
    let capture = Arc::new(Mutex::new(String::new()));
    let context = Context::new(
        Thread::new(Some(String::from(test.name))),
        (!options.no_capture).then(|| Arc::clone(&capture)),
    );
    let result = context.enter(|| panic::catch(test.run));
    let verdict = match (test.should_panic, &result) {
        (None, Ok(Ok(()))) | (Some(""), Err(_)) => Ok(()),
        (None, _) => Err(String::new()),
        (Some(_), Ok(_)) => Err(String::from("note: test did not panic as expected")),
        (Some(expected), Err(payload)) => check_message(panic::message_of(&**payload), expected),
    };
    let output = capture.lock().unwrap_or_else(PoisonError::into_inner).clone();
    match verdict {
        Ok(()) => Ok(Report { name: test.name, output }),
        Err(note) => Err(Report { name: test.name, output: output + &note }),
    }
}

fn check_message(message: Option<&str>, expected: &str) -> Result<(), String> {
    let problem = match message {
        Some(message) if message.contains(expected) => return Ok(()),
        Some(message) => {
            format!("panic did not contain expected string\n      panic message: {message:?}")
        }
        None => String::from("expected panic with string value,\n found non-string value"),
    };
    Err(format!("note: {problem}\n expected substring: {expected:?}"))
}

fn print_reports(title: &str, reports: &[Report]) {
    println!("\n{title}:");
    let with_output = reports.iter().filter(|report| !report.output.is_empty());
    for (index, Report { name, output }) in with_output.enumerate() {
        println!("{}---- {name} stdout ----\n{output}", if index == 0 { "\n" } else { "" });
    }
    println!("\n{title}:");
    reports.iter().for_each(|report| println!("    {}", report.name));
}
