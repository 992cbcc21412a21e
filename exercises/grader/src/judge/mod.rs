//! Gives one case to one compiler, and holds what it does against what it should.
//!
//! Only behaviour is judged: which lines get which errors, what the program prints, and how often
//! an operation is left in a function. No message's wording counts, nor any block's number.

mod compilation;
mod trial;

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::case::{About, Reports};
use crate::exercise::Build;
use compilation::Compilation;
pub use trial::Trial;
use trial::{Breakdown, Goal};

const OUTPUT_SHOWN: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub expected: String,
    pub actual: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected: {}\nactual: {}", self.expected, self.actual)
    }
}

impl Trial<'_> {
    /// `None` if the compiler passes.
    pub fn judge(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        match Breakdown::catch(self.first_mismatch(compiler))? {
            Ok(mismatch) => Ok(mismatch),
            Err(breakdown) => {
                let expected = self.case.prints.clone().unwrap_or_else(|| self.expected_reports());
                Ok(Some(Mismatch { expected, actual: breakdown }))
            }
        }
    }

    fn first_mismatch(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        for check in [Self::wrong_reports, Self::wrong_output, Self::wrong_count] {
            if let Some(mismatch) = check(self, compiler)? {
                return Ok(Some(mismatch));
            }
        }
        Ok(None)
    }

    /// The lines that are marked must be reported, and no others. This also makes the executable.
    fn wrong_reports(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        if self.exercise.build() == Build::Unit {
            return Ok(None);
        }
        let goal = if self.case.needs_linking() { Goal::Executable } else { Goal::Check };
        let Compilation { reports, is_refused, messages } = self.compile(compiler, goal)?;
        if self.case.accepts(&reports) && is_refused == self.case.is_refused() {
            return Ok(None);
        }

        let actual = format!("{}\n{messages}", describe(&reports, is_refused));
        Ok(Some(Mismatch { expected: self.expected_reports(), actual: shorten(&actual) }))
    }

    fn expected_reports(&self) -> String {
        describe(&self.case.marks(), self.case.fails)
    }

    /// The program must print what the case says, and end with its status.
    fn wrong_output(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        let Some(prints) = &self.case.prints else { return Ok(None) };
        let expected = transcript(prints, &Ok(self.case.status));
        let actual = self.output(compiler)?;
        if expected == actual {
            return Ok(None);
        }
        Ok(Some(Mismatch { expected, actual: shorten(&actual) }))
    }

    /// Each text of `counts` must be on just so many lines of the listing.
    fn wrong_count(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        if self.case.counts.is_empty() {
            return Ok(None);
        }
        let listing = self.listing(compiler)?;
        let subject = self.case.mir_of.clone().unwrap_or(self.case.shows.join(" "));

        for (text, &expected) in &self.case.counts {
            let actual = lines_with(&listing, text);
            if actual != expected {
                let say = |count| format!("lines of `{subject}` with `{text}`: {count}");
                return Ok(Some(Mismatch { expected: say(expected), actual: say(actual) }));
            }
        }
        Ok(None)
    }

    /// All that can be seen of the program under this compiler, or else how the compiler broke.
    pub fn behaviour(&self, compiler: &Path) -> Result<Result<String, String>> {
        Breakdown::catch(self.refusal_or_output(compiler))
    }

    fn refusal_or_output(&self, compiler: &Path) -> Result<String> {
        if self.exercise.build() != Build::Unit {
            let Compilation { reports, is_refused, .. } =
                self.compile(compiler, Goal::Executable)?;
            if is_refused {
                return Ok(describe(&reports, is_refused));
            }
        }
        self.output(compiler)
    }

    /// The shipped compiler's answer to a question.
    pub fn answer(&self, about: &About) -> Result<String> {
        let compiler = &self.kit.shipped();
        let answer = match about {
            About::Output => self.output_of_valid_program(compiler),
            About::Errors => self.lines_reported(compiler),
            About::LinesWith(text) => {
                self.listing(compiler).map(|listing| lines_with(&listing, text).to_string())
            }
        };
        answer.with_context(|| format!("the question `{}` has no answer", self.case.name))
    }

    fn output_of_valid_program(&self, compiler: &Path) -> Result<String> {
        let compilation = self.compile(compiler, Goal::Executable)?;
        if compilation.is_refused {
            bail!(compilation.messages);
        }
        self.output(compiler)
    }

    fn lines_reported(&self, compiler: &Path) -> Result<String> {
        let reports = self.compile(compiler, Goal::Check)?.reports;
        let mut lines: Vec<String> = reports.iter().map(|(line, _)| line.to_string()).collect();
        lines.dedup();
        Ok(if lines.is_empty() { "none".to_owned() } else { lines.join(" ") })
    }

    fn output(&self, compiler: &Path) -> Result<String> {
        let finished = self.run(compiler)?;
        Ok(transcript(&finished.stdout, &finished.ending))
    }
}

fn describe(reports: &Reports, is_refused: bool) -> String {
    match (reports.is_empty(), is_refused) {
        (true, false) => "accepted, with nothing reported".to_owned(),
        (true, true) => "the build fails".to_owned(),
        _ => {
            let lines = reports.iter().map(|(line, mark)| format!("line {line}: {mark}"));
            lines.collect::<Vec<_>>().join("\n")
        }
    }
}

fn transcript(printed: &str, ending: &Result<i32, String>) -> String {
    let printed = printed.trim_end();
    match ending {
        Ok(0) => printed.to_owned(),
        Ok(status) => format!("{printed}\n[the exit status is {status}]"),
        Err(trouble) => format!("{}\n[the program {trouble}]", shorten(printed)),
    }
}

fn lines_with(listing: &str, text: &str) -> usize {
    listing.lines().filter(|line| line.contains(text)).count()
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(OUTPUT_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.trim_end().to_owned(),
    }
}
