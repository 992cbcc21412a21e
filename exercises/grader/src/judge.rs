//! Gives one case to one compiler, and holds what it does against what it should.
//!
//! Only behaviour is judged: which lines get which errors, what the program prints, and how often
//! an operation is left in a function. No message's wording counts, nor any block's number.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::TempDir;

use crate::case::{About, Case, Reports};
use crate::exercise::{Build, Exercise};
use crate::leaf::FINISHED_VARIABLE;
use crate::limits::{self, Finished};
use crate::{files, kit::Kit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub expected: String,
    pub actual: String,
}

/// A case, and a directory to try it in.
pub struct Trial<'a> {
    kit: &'a Kit,
    exercise: &'a Exercise,
    case: &'a Case,
    scratch: TempDir,
}

/// The compiler came to no end of its own. This says why, in a student's terms.
#[derive(Debug)]
struct Breakdown(String);

/// What the compiler said of the program.
struct Compilation {
    reports: Reports,
    is_refused: bool,
    messages: String,
}

const FILE: &str = "case.rs";
const OUTPUT_SHOWN: usize = 2000;

impl<'a> Trial<'a> {
    pub fn new(kit: &'a Kit, exercise: &'a Exercise, case: &'a Case) -> Result<Trial<'a>> {
        let scratch = tempfile::Builder::new().prefix("cutaway-case-").tempdir()?;
        files::write(&scratch.path().join(FILE), &case.program)?;
        Ok(Trial { kit, exercise, case, scratch })
    }

    /// `None` if the compiler passes.
    pub fn judge(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        Ok(caught(self.first_mismatch(compiler))?.unwrap_or_else(|actual| {
            let expected = self.case.prints.clone();
            let expected =
                expected.unwrap_or_else(|| describe(&self.case.marks(), self.case.fails));
            Some(Mismatch { expected, actual })
        }))
    }

    fn first_mismatch(&self, compiler: &Path) -> Result<Option<Mismatch>> {
        let case = self.case;
        let differ = |expected, actual| Ok(Some(Mismatch { expected, actual }));
        if self.exercise.build() != Build::Unit {
            let Compilation { reports, is_refused, messages } =
                self.compile(compiler, case.prints.is_some() || case.fails)?;
            if !case.accepts(&reports) || is_refused != case.is_refused() {
                let actual = format!("{}\n{messages}", describe(&reports, is_refused));
                return differ(describe(&case.marks(), case.fails), shorten(&actual));
            }
        }
        if let Some(prints) = &case.prints {
            let (expected, actual) = (transcript(prints, &Ok(case.status)), self.output(compiler)?);
            if expected != actual {
                return differ(expected, shorten(&actual));
            }
        }
        if !case.counts.is_empty() {
            let listing = self.listing(compiler)?;
            let subject = case.mir_of.clone().unwrap_or(case.shows.join(" "));
            for (text, &expected) in &case.counts {
                let say = |count| format!("lines of `{subject}` with `{text}`: {count}");
                let actual = lines_with(&listing, text);
                if actual != expected {
                    return differ(say(expected), say(actual));
                }
            }
        }
        Ok(None)
    }

    /// All that can be seen of the program under this compiler, or else how the compiler broke.
    pub fn behaviour(&self, compiler: &Path) -> Result<Result<String, String>> {
        caught((|| {
            if self.exercise.build() != Build::Unit {
                let Compilation { reports, is_refused, .. } = self.compile(compiler, true)?;
                if is_refused {
                    return Ok(describe(&reports, true));
                }
            }
            self.output(compiler)
        })())
    }

    /// The shipped compiler's answer to a question.
    pub fn answer(&self, about: &About) -> Result<String> {
        let compiler = &self.kit.shipped();
        let answer = match about {
            About::Output => {
                self.compile(compiler, true).and_then(|built| match built.is_refused {
                    true => Err(anyhow!(built.messages)),
                    false => self.output(compiler),
                })
            }
            About::Errors => {
                self.compile(compiler, false).map(|Compilation { reports, .. }| {
                    let mut lines: Vec<_> =
                        reports.iter().map(|(line, _)| line.to_string()).collect();
                    lines.dedup();
                    if lines.is_empty() { "none".to_owned() } else { lines.join(" ") }
                })
            }
            About::LinesWith(text) => {
                self.listing(compiler).map(|listing| lines_with(&listing, text).to_string())
            }
        };
        answer.with_context(|| format!("the question `{}` has no answer", self.case.name))
    }

    fn compile(&self, compiler: &Path, links: bool) -> Result<Compilation> {
        let arguments: &[&str] = if links { &[FILE, "-o", "case"] } else { &["check", FILE] };
        let finished = self.ask(compiler, arguments)?;
        let (mut reports, mut messages) = (Reports::new(), String::new());
        for found in finished.stderr.lines().flat_map(serde_json::from_str::<Value>) {
            let code = found["code"]["code"].as_str();
            let mark = match found["level"].as_str() {
                Some("error") => code.filter(|code| code.starts_with('E')).unwrap_or("error"),
                _ if code.is_some() && code == self.exercise.lint.as_deref() => "warning",
                _ => continue,
            };
            let mut spans = found["spans"].as_array().into_iter().flatten();
            let line = spans.find(|span| span["is_primary"] == true && span["file_name"] == FILE);
            let line = line.and_then(|span| span["line_start"].as_u64());
            reports.extend(line.map(|line| (line, mark.to_owned())));
            // The last error only counts the others.
            if line.is_some() || messages.is_empty() {
                messages += &format!("\n{}", found["message"].as_str().unwrap_or_default());
                messages += &found["children"][0]["message"]
                    .as_str()
                    .filter(|_| line.is_none())
                    .map_or(String::new(), |note| format!("\n{note}"));
            }
        }
        Ok(Compilation { reports, is_refused: finished.ending != Ok(0), messages })
    }

    /// What the compiled program prints, or for a crate that is built alone, what its harness does.
    fn output(&self, compiler: &Path) -> Result<String> {
        let Finished { ending, stdout, .. } = match self.exercise.build() {
            Build::Unit => self.run_student(&mut self.command(compiler, &[FILE]))?,
            _ => self.run_program()?,
        };
        Ok(transcript(&stdout, &ending))
    }

    fn run_program(&self) -> Result<Finished> {
        // GNU's linker makes its output executable with `chmod`, which a confined one cannot call.
        // If there is no such file, running it says so.
        let scratch = self.scratch.path();
        let _ = fs::set_permissions(scratch.join("case"), Permissions::from_mode(0o700));
        limits::run(&mut self.command(Path::new("./case"), &[]), scratch)
    }

    fn listing(&self, compiler: &Path) -> Result<String> {
        let Some(function) = &self.case.mir_of else {
            let shows = self.case.shows.iter().map(String::as_str);
            let arguments: Vec<&str> = ["show"].into_iter().chain(shows).chain([FILE]).collect();
            return Ok(self.ask(compiler, &arguments)?.stdout);
        };
        self.ask(compiler, &[FILE, "--emit=mir", "-o", "case.mir"])?;
        let all = files::read(&self.scratch.path().join("case.mir")).unwrap_or_default();
        let is_heading = |line: &str| line.starts_with("fn ");
        let mut lines = all.lines();
        let heading = lines.find(|line| is_heading(line) && line.contains(&format!("{function}(")));
        heading.ok_or(Breakdown(format!("there is no MIR for `{function}`")))?;
        Ok(lines.take_while(|line| !is_heading(line)).collect::<Vec<_>>().join("\n"))
    }

    fn ask(&self, compiler: &Path, arguments: &[&str]) -> Result<Finished> {
        let mut command = self.command(compiler, arguments);
        command.args(self.exercise.flags_of(self.case)).arg("--error-format=json");
        command.arg("--sysroot").arg(&self.kit.sysroot);
        match compiler == self.kit.shipped() {
            true => ended_well(limits::run(&mut command, self.scratch.path())?),
            false => self.run_student(&mut command),
        }
    }

    fn command(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = self.kit.command(limits::CASE, program, &[], self.scratch.path());
        command.args(arguments);
        command
    }

    fn run_student(&self, command: &mut Command) -> Result<Finished> {
        let proof = self.scratch.path().join("finished");
        let finished = limits::run(command.env(FINISHED_VARIABLE, &proof), self.scratch.path())?;
        let has_returned = fs::remove_file(proof).is_ok();
        let finished = ended_well(finished)?;
        match has_returned {
            true => Ok(finished),
            false => Err(Breakdown("your code ended the process early".to_owned()).into()),
        }
    }
}

fn ended_well(finished: Finished) -> Result<Finished> {
    let why = match &finished.ending {
        Ok(0 | 1) => return Ok(finished),
        Ok(code) => match finished.stderr.split_once("panicked at ") {
            Some((_, panic)) => {
                format!("a panic at {}", panic.lines().take(2).collect::<Vec<_>>().join("\n"))
            }
            None => format!("the compiler gave the status {code}\n{}", finished.stderr),
        },
        Err(trouble) => format!("your code {trouble}"),
    };
    Err(Breakdown(shorten(&why)).into())
}

/// Tells a breakdown, which costs a student one case, from a failure of the grader's own.
fn caught<T>(result: Result<T>) -> Result<Result<T, String>> {
    result.map(Ok).or_else(|error| error.downcast().map(|Breakdown(why)| Err(why)))
}

impl std::fmt::Display for Breakdown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Breakdown {}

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
