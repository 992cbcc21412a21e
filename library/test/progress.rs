//! What the harness prints. Tools read it, so it has the shape that Rust's harness gives it.

use super::Test;
use super::options::Options;
use super::run::Report;
use crate::io::{self, Write};
use crate::process::ExitCode;
use crate::rt;
use crate::time::Instant;

/// In the terse format, the marks after which a count ends the line.
const MARKS_IN_A_LINE: usize = 87;

const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;

pub(super) struct Progress<'a> {
    options: &'a Options,
    start: Instant,
    total: usize,
    /// Each with its name and its output.
    passed: Vec<(&'static str, String)>,
    failed: Vec<(&'static str, String)>,
    ignored: usize,
    /// The marks on the line so far.
    column: usize,
}

impl<'a> Progress<'a> {
    pub(super) fn begin(options: &'a Options, total: usize) -> Self {
        println!("\nrunning {}", count_of_tests(total));
        Progress {
            options,
            start: Instant::now(),
            total,
            passed: Vec::new(),
            failed: Vec::new(),
            ignored: 0,
            column: 0,
        }
    }

    /// A test that runs alone is named first, so that one that hangs can be seen.
    pub(super) fn starting(&self, test: &Test) {
        if self.options.threads == 1 && !self.options.is_terse() {
            print_now(&self.heading(test));
        }
    }

    pub(super) fn ignored(&mut self, test: &Test) {
        self.ignored += 1;
        match test.ignore {
            _ if self.options.is_terse() => self.mark("i", YELLOW),
            Some("") | None => self.line(test, "ignored", YELLOW),
            Some(reason) => self.line(test, &format!("ignored, {reason}"), YELLOW),
        }
    }

    pub(super) fn finished(&mut self, report: Report<'_>) {
        let Report { test, passed, output } = report;
        if passed {
            self.passed.push((test.name, output));
            if self.options.is_terse() {
                self.mark(".", GREEN)
            } else {
                self.line(test, "ok", GREEN)
            }
            return;
        }

        if self.options.is_terse() {
            self.end_line_of_marks();
            println!("{} --- {}", test.name, self.paint("FAILED", RED));
        } else {
            self.line(test, "FAILED", RED);
        }
        self.failed.push((test.name, output));
    }

    pub(super) fn sum_up(self, filtered_out: usize) -> ExitCode {
        if self.options.show_output {
            print_outputs("successes", &self.passed);
        }
        let is_ok = self.failed.is_empty();
        if !is_ok {
            print_outputs("failures", &self.failed);
        }
        println!(
            "\ntest result: {}. {} passed; {} failed; {} ignored; 0 measured; {filtered_out} \
             filtered out; finished in {:.2}s\n",
            if is_ok { self.paint("ok", GREEN) } else { self.paint("FAILED", RED) },
            self.passed.len(),
            self.failed.len(),
            self.ignored,
            self.start.elapsed().as_secs_f64(),
        );
        if is_ok { ExitCode::SUCCESS } else { rt::PANICKED }
    }

    fn heading(&self, test: &Test) -> String {
        let should_panic = test.should_panic.is_some() && !self.options.ignores(test);
        format!("test {}{} ... ", test.name, if should_panic { " - should panic" } else { "" })
    }

    fn line(&self, test: &Test, verdict: &str, color: u8) {
        let heading = if self.options.threads == 1 { String::new() } else { self.heading(test) };
        println!("{heading}{}", self.paint(verdict, color));
    }

    fn mark(&mut self, mark: &str, color: u8) {
        print_now(&self.paint(mark, color));
        self.column += 1;
        if self.column == MARKS_IN_A_LINE {
            self.end_line_of_marks();
        }
    }

    fn end_line_of_marks(&mut self) {
        if self.column > 0 {
            println!(" {}/{}", self.passed.len() + self.failed.len() + self.ignored, self.total);
            self.column = 0;
        }
    }

    fn paint(&self, text: &str, color: u8) -> String {
        if self.options.uses_color() { format!("\x1b[{color}m{text}\x1b[m") } else { text.into() }
    }
}

pub(super) fn count_of_tests(count: usize) -> String {
    format!("{count} test{}", if count == 1 { "" } else { "s" })
}

fn print_now(text: &str) {
    print!("{text}");
    let _ = io::stdout().flush();
}

fn print_outputs(title: &str, tests: &[(&'static str, String)]) {
    println!("\n{title}:");
    let with_output = tests.iter().filter(|(_, output)| !output.is_empty());
    for (index, (name, output)) in with_output.enumerate() {
        println!("{}---- {name} stdout ----\n{output}", if index == 0 { "\n" } else { "" });
    }

    println!("\n{title}:");
    let mut names: Vec<&str> = tests.iter().map(|&(name, _)| name).collect();
    names.sort();
    for name in names {
        println!("    {name}");
    }
}
