//! `origin.json`: which starter a student's file began as, and which cutaway it is known to fit.
//!
//! An upgrade can leave a file behind in two ways, which need not come together:
//!
//! ```text
//! its starter has changed     a write exercise's file is a copy of the compiler's, which moved on
//! it is untried               it has not compiled since the upgrade, so an error may be ours
//! ```
//!
//! The record is brought up to date from the file itself, so it does not matter whether a student
//! takes a new starter with `learn reset`, with `mv` or in an editor. A folder that was made before
//! there were records has none, and each of its files is taken to be behind until it shows otherwise.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::exercise::{EXPOSING_FILE, Exercise, Kind};
use crate::files::{self, Version, fingerprint};
use crate::starter::{YOUR_CODE, indent_of};

pub const FILE: &str = "origin.json";

/// Each field but `file` is a fingerprint, or `None` where that is not known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    version: Version,
    /// The name of the student's file. The compiler's may have been renamed since.
    pub file: String,
    /// The starter that the file began as.
    starter: Option<String>,
    /// The cutaway that handed it out, or the last with which it compiled.
    compiler: Option<String>,
    /// The starter that was last put beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offered: Option<String>,
    /// The work that `reset` set aside when the student took a new starter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_aside: Option<String>,
}

/// How a student's file stands to today's cutaway.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Age {
    pub has_new_starter: bool,
    pub is_untried: bool,
}

impl Age {
    pub fn is_behind(self) -> bool {
        self.has_new_starter || self.is_untried
    }
}

impl Origin {
    /// Of a file that is handed out today, by the cutaway with this fingerprint.
    pub fn today(exercise: &Exercise, compiler: &str) -> Origin {
        Origin {
            file: exercise.answer_file(),
            starter: Some(fingerprint(&exercise.starter)),
            compiler: Some(compiler.to_owned()),
            ..Origin::default()
        }
    }

    /// Of the work in `directory`, whose files `read` gives by name.
    pub fn find(
        exercise: &Exercise,
        directory: &Path,
        read: impl Fn(&str) -> Result<String>,
    ) -> Result<Origin> {
        let mut origin = Origin::default();
        let record = directory.join(FILE);
        if record.exists() {
            let parsed = serde_json::from_str(&read(FILE)?);
            origin = parsed.with_context(|| {
                let remedy = "If a merge has damaged it, delete it: it holds no work and no score";
                format!("cannot read `{}`. {remedy}", record.display())
            })?;
        }
        origin.file =
            origin.former_name(exercise, directory, read).unwrap_or(exercise.answer_file());
        Ok(origin)
    }

    /// The name under which the student got the file, if the compiler's has another now.
    fn former_name(
        &self,
        exercise: &Exercise,
        directory: &Path,
        read: impl Fn(&str) -> Result<String>,
    ) -> Option<String> {
        if exercise.source.is_none() || directory.join(exercise.answer_file()).exists() {
            return None;
        }
        let paths = files::entries(directory).ok()?;
        let rust_files = paths.iter().filter(|path| files::is_rust(path));
        let mut names =
            rust_files.map(|path| files::name_of(path)).filter(|it| it != EXPOSING_FILE);

        // Any other file is the student's own scratch work.
        if !self.file.is_empty() {
            return names.find(|name| *name == self.file);
        }
        let statement = read("README.md").ok()?;
        names.find(|name| statement.contains(&format!("`{name}`")))
    }

    /// Learns what the file's `text` shows about where it came from.
    pub fn observe(&mut self, text: &str, exercise: &Exercise, compiler: &str) {
        let todays_starter = Some(fingerprint(&exercise.starter));
        if text == exercise.starter {
            self.starter = todays_starter;
            self.fits(compiler);
            return;
        }
        if self.set_aside == Some(fingerprint(text)) {
            // The student has put the old work back.
            *self = Origin { file: self.file.clone(), ..Origin::default() };
        }
        if self.starter != todays_starter && has_frame_of_starter(text, exercise) {
            // It lacked the frame when that starter was offered, so the student has moved to it.
            if self.offered == todays_starter {
                self.fits(compiler);
            }
            self.starter = todays_starter;
        }
    }

    /// Notes that the file is one for the cutaway with this fingerprint.
    pub fn fits(&mut self, compiler: &str) {
        self.compiler = Some(compiler.to_owned());
    }

    /// Whether the file is known to be one for the cutaway with this fingerprint.
    pub fn is_for(&self, compiler: &str) -> bool {
        self.compiler.as_deref() == Some(compiler)
    }

    pub fn age(&self, exercise: &Exercise, compiler: &str) -> Age {
        let is_untried = !self.is_for(compiler);
        let has_new_starter = self.starter != Some(fingerprint(&exercise.starter));
        match exercise.kind {
            // A sheet of answers is not compiled, and a new question just has no answer yet.
            Kind::Predict => Age::default(),
            // All of such a file is the student's to change, so its text cannot show its starter.
            Kind::Extend if self.starter.is_none() => Age { has_new_starter: false, is_untried },
            Kind::Write | Kind::Bug | Kind::Extend => Age { has_new_starter, is_untried },
        }
    }
}

/// Whether `text` has every line of today's starter that a student is not asked to change.
fn has_frame_of_starter(text: &str, exercise: &Exercise) -> bool {
    let lines: BTreeSet<&str> = text.lines().map(str::trim).collect();
    let mut frame = outside_stubs(&exercise.starter);
    if exercise.kind == Kind::Bug {
        let sound: BTreeSet<&str> = exercise.shipped_text().lines().map(str::trim).collect();
        frame.retain(|line| sound.contains(line));
    }
    frame.is_subset(&lines)
}

/// A stub starts at "Your code goes here", and ends before the first line that is indented less.
fn outside_stubs(starter: &str) -> BTreeSet<&str> {
    let mut outside = BTreeSet::new();
    let mut stub_indent = None;
    for line in starter.lines().filter(|line| !line.trim().is_empty()) {
        let indent = indent_of(line).len();
        if line.contains(YOUR_CODE) {
            stub_indent = Some(indent);
        } else if stub_indent.is_none_or(|stub| indent < stub) {
            stub_indent = None;
            outside.insert(line.trim());
        }
    }
    outside
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sources;

    const FIRST: &str = "use a;\nfn f() -> u8 {\n    // Your code goes here.\n    0\n}\n";
    const SECOND: &str = "use b;\nfn f() -> u8 {\n    // Your code goes here.\n    0\n}\n";
    const CURRENT: Age = Age { has_new_starter: false, is_untried: false };
    const UNTRIED: Age = Age { has_new_starter: false, is_untried: true };
    const BEHIND: Age = Age { has_new_starter: true, is_untried: true };

    fn exercise(starter: &str) -> Exercise {
        let model = Sources::repository().exercises().join("grader/model/course/no-sevens");
        let mut exercise = Exercise::load(&model).unwrap();
        exercise.kind = Kind::Write;
        exercise.starter = starter.to_owned();
        exercise
    }

    fn solved(starter: &str) -> String {
        starter.replace("// Your code goes here.\n    0", "42")
    }

    /// The age of `text` under the compiler "new", whose starter is `starter`.
    fn age(mut origin: Origin, text: &str, starter: &str) -> Age {
        origin.observe(text, &exercise(starter), "new");
        origin.age(&exercise(starter), "new")
    }

    #[test]
    fn no_edit_puts_a_file_of_today_behind() {
        assert_eq!(age(Origin::today(&exercise(FIRST), "new"), "anything", FIRST), CURRENT);
    }

    #[test]
    fn an_upgrade_leaves_work_untried_even_if_the_starter_is_the_same() {
        for origin in [Origin::today(&exercise(FIRST), "old"), Origin::default()] {
            assert_eq!(age(origin.clone(), FIRST, FIRST), CURRENT);
            assert_eq!(age(origin, &solved(FIRST), FIRST), UNTRIED);
        }
    }

    #[test]
    fn a_new_starter_is_noticed_with_a_record_or_without() {
        for origin in [Origin::today(&exercise(FIRST), "old"), Origin::default()] {
            assert_eq!(age(origin.clone(), FIRST, SECOND), BEHIND);
            assert_eq!(age(origin, &solved(FIRST), SECOND), BEHIND);
        }
    }

    #[test]
    fn work_that_is_moved_into_the_offered_starter_is_of_today() {
        let offered = Some(fingerprint(SECOND));
        let origin = Origin { offered, ..Origin::today(&exercise(FIRST), "old") };
        assert_eq!(age(origin, &solved(SECOND), SECOND), CURRENT);
    }

    #[test]
    fn old_work_that_is_put_back_is_behind_again() {
        let set_aside = Some(fingerprint(solved(FIRST)));
        let origin = Origin { set_aside, ..Origin::today(&exercise(SECOND), "new") };
        assert_eq!(age(origin, &solved(FIRST), SECOND), BEHIND);
    }
}
