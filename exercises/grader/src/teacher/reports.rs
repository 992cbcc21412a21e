//! The three forms of a class's marks.
//!
//! ```text
//! grades.csv                        a row for each student, and a column for each exercise
//! grades.json                       every case of every student
//! gradescope/STUDENT/results.json   what that student may see, in Gradescope's format
//! ```

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::exercise::Exercise;
use crate::files::{self, Version};
use crate::mark::{Mark, Unmarked, Verdict};

const JSON: &str = "grades.json";
const CSV: &str = "grades.csv";

#[derive(Debug, Serialize, Deserialize)]
pub struct Grades {
    version: Version,
    submissions: Vec<Submission>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Submission {
    student: String,
    exercises: BTreeMap<String, Mark>,
}

impl Grades {
    /// Of the students who have these folders, with no mark yet.
    pub fn of(folders: &[PathBuf]) -> Grades {
        let submission = |folder: &PathBuf| Submission {
            student: files::name_of(folder),
            exercises: BTreeMap::new(),
        };
        Grades { version: Version, submissions: folders.iter().map(submission).collect() }
    }

    /// Takes a mark for each student, in order.
    pub fn add(&mut self, exercise: &Exercise, marks: Vec<Mark>) {
        for (submission, mark) in self.submissions.iter_mut().zip(marks) {
            submission.exercises.insert(exercise.name.clone(), mark);
        }
    }

    pub fn count(&self, status: Unmarked) -> usize {
        self.marks().filter(|(_, _, mark)| mark.unmarked == Some(status)).count()
    }

    /// Each with the name of its student and of its exercise.
    fn marks(&self) -> impl Iterator<Item = (&str, &str, &Mark)> {
        self.submissions.iter().flat_map(|Submission { student, exercises }| {
            exercises.iter().map(|(exercise, mark)| (student.as_str(), exercise.as_str(), mark))
        })
    }

    fn mark(&self, student: &str, exercise: &str) -> Option<&Mark> {
        self.submissions.iter().find(|it| it.student == student)?.exercises.get(exercise)
    }
}

impl Submission {
    fn total(&self) -> u32 {
        self.exercises.values().map(|mark| mark.score).sum()
    }
}

pub fn write(grades: &Grades, out: &Path) -> Result<()> {
    files::write_json(&out.join(JSON), grades)?;
    files::write(&out.join(CSV), table(grades))?;
    for submission in &grades.submissions {
        let path = out.join("gradescope").join(&submission.student).join("results.json");
        files::write_json(&path, &gradescope(submission))?;
    }
    Ok(())
}

/// Copies the reports in `out`, if they have a mark for something that `grades` leaves unmarked.
pub fn keep_marks_that_would_be_lost(grades: &Grades, out: &Path) -> Result<Vec<PathBuf>> {
    let Ok(earlier) = files::read_json::<Grades>(&out.join(JSON)) else { return Ok(Vec::new()) };
    let mut unmarked = grades.marks().filter(|(_, _, mark)| mark.unmarked.is_some());
    let would_lose = unmarked.any(|(student, exercise, _)| {
        earlier.mark(student, exercise).is_some_and(|mark| mark.unmarked.is_none())
    });
    if !would_lose {
        return Ok(Vec::new());
    }

    let reports = [CSV, JSON].map(|name| out.join(name));
    reports.iter().filter(|path| path.exists()).map(|path| files::keep_copy(path)).collect()
}

fn table(grades: &Grades) -> String {
    let mut table = "student,".to_owned();
    if let Some(first) = grades.submissions.first() {
        table.extend(first.exercises.keys().map(|name| format!("{name},")));
    }
    table += "total\n";

    for submission in &grades.submissions {
        table += &format!("{},", as_text(&submission.student));
        table.extend(submission.exercises.values().map(|mark| format!("{},", mark.summary())));
        table += &format!("{}\n", submission.total());
    }
    table
}

/// A spreadsheet would run `=..` as a formula, and read `007` as 7. A `'` in front stops both.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

fn gradescope(submission: &Submission) -> Value {
    let tests = submission.exercises.iter().map(|(name, mark)| gradescope_test(name, mark));
    json!({
        "score": submission.total(),
        "test_output_format": "text",
        "tests": tests.collect::<Value>(),
        "extra_data": { "version": Version },
    })
}

fn gradescope_test(name: &str, mark: &Mark) -> Value {
    let lines = mark.problem.iter().cloned().chain(mark.cases.iter().map(describe));
    let output = lines.collect::<Vec<_>>().join("\n");
    if mark.unmarked.is_some() {
        json!({ "name": format!("{name} ({})", mark.summary()), "output": output })
    } else {
        json!({ "name": name, "score": mark.score, "max_score": 100, "output": output })
    }
}

/// A student's code can print the case that it is given, so nothing of a hidden one is shown.
fn describe(verdict: &Verdict) -> String {
    match (&verdict.mismatch, verdict.hidden) {
        (None, true) => "ok    a hidden case".to_owned(),
        (Some(_), true) => "FAIL  a hidden case".to_owned(),
        (None, false) => format!("ok    {}", verdict.name),
        (Some(mismatch), false) => {
            format!("FAIL  {}\n{mismatch}", verdict.name)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_of_version_1_are_written_as_they_always_were() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/grades");
        let out = tempfile::tempdir().unwrap();
        write(&files::read_json(&fixtures.join("grades.json")).unwrap(), out.path()).unwrap();
        assert_eq!(files::tree(out.path()).unwrap(), files::tree(&fixtures).unwrap());
        for path in files::tree(&fixtures).unwrap() {
            let [ours, kept] =
                [out.path(), &fixtures].map(|it| files::read(&it.join(&path)).unwrap());
            assert_eq!(ours, kept, "{}", path.display());
        }
    }

    #[test]
    fn a_name_stays_text_in_a_spreadsheet() {
        assert_eq!(as_text("=1+1"), r#""'=1+1""#);
        assert_eq!(as_text("007"), r#""'007""#);
        assert_eq!(as_text(r#"a",=1"#), r#""a"",=1""#);
    }
}
