//! A case: one small program, and what a right compiler does with it.
//!
//! ```text
//! let t = s;
//! drop(s); //~ E0382        this line must get this error, and a line with no mark must get none
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::files::{self, Version};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(rename = "version")]
    _version: Version,
    case: Vec<Case>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    #[serde(default = "one")]
    pub weight: u16,
    /// The starter passes it. It earns nothing, and costs its weight if it is broken.
    #[serde(default)]
    pub guard: bool,
    #[serde(default)]
    pub flags: Vec<String>,
    pub program: String,
    /// The program is run, and must print this.
    pub prints: Option<String>,
    #[serde(default)]
    pub status: i32,
    /// The build must fail, with an error that is about no line.
    #[serde(default)]
    pub fails: bool,
    /// The function whose finished MIR `counts` is about.
    pub mir_of: Option<String>,
    /// Or the arguments of the `cutaway show` whose output it is about.
    #[serde(default)]
    pub shows: Vec<String>,
    /// How many lines must hold each text.
    #[serde(default)]
    pub counts: BTreeMap<String, usize>,
    pub question: Option<Question>,
    #[serde(skip)]
    pub hidden: bool,
}

/// What a student is to predict.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: String,
    pub about: About,
    /// Only `verify` reads it. A student's answer is held against the compiler's.
    pub answer: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum About {
    Output,
    /// The numbers of the lines that get errors.
    Errors,
    /// How many lines of what the case `shows` hold this text.
    LinesWith(String),
}

/// Lines, each with an error's code, or else `error` or `warning`.
pub type Reports = BTreeSet<(u64, String)>;

fn one() -> u16 {
    1
}

pub fn load(path: &Path) -> Result<Vec<Case>> {
    let cases = files::read_toml::<CaseFile>(path)?.case;
    for case in &cases {
        case.check().with_context(|| format!("in case `{}` of `{}`", case.name, path.display()))?;
    }
    Ok(cases)
}

/// Names become files and arguments, so they are plain.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    ensure!(
        is_plain && name.starts_with(char::is_alphabetic),
        "{name:?} cannot be a name: use small letters, digits and `-`, and start with a letter"
    );
    Ok(())
}

impl Case {
    fn check(&self) -> Result<()> {
        check_name(&self.name)?;
        ensure!(self.weight > 0, "a weight is at least 1");

        let has_listing = self.mir_of.is_some() || !self.shows.is_empty();
        let counts_lines = !self.counts.is_empty()
            || matches!(self.question, Some(Question { about: About::LinesWith(_), .. }));
        ensure!(has_listing == counts_lines, "`counts` goes with `mir_of` or `shows`");

        for (line, mark) in self.marks() {
            let is_code = mark.strip_prefix('E').is_some_and(|it| it.parse::<u16>().is_ok());
            ensure!(
                is_code || mark == "error" || mark == "warning",
                "on line {line}, `//~` takes a code such as E0308, `error` or `warning`"
            );
        }
        Ok(())
    }

    /// What the `//~` comments ask for.
    pub fn marks(&self) -> Reports {
        let mut reports = Reports::new();
        for (number, line) in (1..).zip(self.program.lines()) {
            let Some((_, marks)) = line.split_once("//~") else { continue };
            reports.extend(marks.split_whitespace().map(|mark| (number, mark.to_owned())));
        }
        reports
    }

    /// Whether an executable must be asked for. For any other case `cutaway check` is enough.
    pub fn needs_linking(&self) -> bool {
        self.prints.is_some() || self.fails
    }

    pub fn is_refused(&self) -> bool {
        self.fails || self.marks().iter().any(|(_, mark)| mark != "warning")
    }

    /// Whether these are the reports that it asks for. The mark `error` allows any code.
    pub fn accepts(&self, reports: &Reports) -> bool {
        let marks = self.marks();
        let as_marked = |(line, code): &(u64, String)| {
            let any = (*line, "error".to_owned());
            if code != "warning" && marks.contains(&any) { any } else { (*line, code.clone()) }
        };
        reports.iter().map(as_marked).collect::<Reports>() == marks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_must_be_met_and_nothing_else_reported() {
        let case = Case { program: "a //~ error\nb\nc //~ E0308".to_owned(), ..Case::default() };
        let accepts = |reports: &[(u64, &str)]| {
            case.accepts(&reports.iter().map(|&(line, code)| (line, code.to_owned())).collect())
        };
        assert!(accepts(&[(1, "E0001"), (3, "E0308")]));
        assert!(!accepts(&[(1, "warning"), (3, "E0308")]));
        assert!(!accepts(&[(1, "error"), (3, "E0277")]));
        assert!(!accepts(&[(1, "error"), (2, "error"), (3, "E0308")]));
        assert!(!accepts(&[(3, "E0308")]));
    }
}
