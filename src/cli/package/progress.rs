//! Turns what cargo tells a person into one progress bar, which leaves nothing behind.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::process::Command;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// cargo puts the first word of each step at the right of this many columns.
const VERB_WIDTH: usize = 12;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn hidden() -> Progress {
        Progress(ProgressBar::hidden())
    }

    /// It is drawn only on a terminal.
    pub fn shown(cargo: &mut Command) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress::hidden();
        }
        // Only cargo's own bar says how many crates there are to build.
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "160");

        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{spinner} {wide_msg}"));
        bar.set_message("Asking cargo");
        bar.enable_steady_tick(Duration::from_millis(120));
        Progress(bar)
    }

    /// Reads cargo's standard error to its end. Gives the lines that were not about progress.
    pub fn follow(self, stderr: impl Read) -> String {
        let mut complaints = String::new();
        let mut stderr = BufReader::new(stderr);
        while let Some(line) = next_line(&mut stderr) {
            if let Some((done, all, names)) = counts(&line) {
                self.0.set_style(style("Building dependencies [{bar:30}] {pos}/{len} {wide_msg}"));
                self.0.set_length(all);
                self.0.set_position(done);
                self.0.set_message(names.to_owned());
            } else if !is_a_step(&line) {
                complaints += &(line + "\n");
            } else if self.0.length().is_none() {
                self.0.set_message(line.trim().to_owned());
            }
        }
        complaints
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ")
}

/// A bar ends with a carriage return, so that the next one is drawn over it.
fn next_line(stderr: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    for byte in stderr.bytes().map_while(Result::ok) {
        match byte {
            b'\r' | b'\n' if line.is_empty() => {}
            b'\r' | b'\n' => break,
            _ => line.push(byte),
        }
    }
    let text = String::from_utf8_lossy(&line).replace("\x1b[K", "").replace(char::is_control, " ");
    (!line.is_empty()).then_some(text)
}

/// `    Building [===>    ] 12/40: rand, libc(build)`
fn counts(line: &str) -> Option<(u64, u64, &str)> {
    let (_, after_bar) = line.trim().strip_prefix("Building [")?.split_once("] ")?;
    let (fraction, names) = after_bar.split_once(": ").unwrap_or((after_bar, ""));
    let (done, all) = fraction.split_once('/')?;
    Some((done.parse().ok()?, all.parse().ok()?, names))
}

/// `   Compiling rand v0.9.2`
fn is_a_step(line: &str) -> bool {
    let Some((verb, rest)) = line.split_at_checked(VERB_WIDTH) else { return false };
    let is_a_word = verb.trim_start().chars().all(char::is_alphabetic);
    verb.starts_with(' ')
        && verb.trim_start().starts_with(char::is_uppercase)
        && is_a_word
        && rest.starts_with(' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_and_counts_move_the_bar_and_the_rest_is_kept() {
        let said = "   Compiling a v1.0.0\n    Building [=>  ] 2/9: a, b(build)   \r\
                    \x1b[Kerror: it broke\n\nCaused by:\n  no such file\n";
        let bar = ProgressBar::hidden();
        let kept = Progress(bar.clone()).follow(said.as_bytes());
        assert_eq!(kept, "error: it broke\nCaused by:\n  no such file\n");
        assert_eq!((bar.position(), bar.length()), (2, Some(9)));
        assert_eq!(bar.message(), "a, b(build)");
    }
}
