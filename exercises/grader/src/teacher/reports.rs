//! The three forms of a class's marks.
//!
//! ```text
//! grades.csv                        a row for each student, and a column for each exercise
//! grades.json                       every case of every student
//! gradescope/STUDENT/results.json   what that student may see, in Gradescope's format
//! ```

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::files::{self, Version};
use crate::mark::{Mark, Verdict};

#[derive(Debug, Serialize, Deserialize)]
pub struct Grades {
    pub version: Version,
    pub submissions: Vec<Submission>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Submission {
    student: String,
    pub exercises: BTreeMap<String, Mark>,
}

impl Submission {
    pub fn new(folder: &Path) -> Submission {
        Submission { student: files::name_of(folder), exercises: BTreeMap::new() }
    }

    fn total(&self) -> u32 {
        self.exercises.values().map(|mark| mark.score).sum()
    }
}

pub fn write(grades: &Grades, out: &Path) -> Result<()> {
    files::write_json(&out.join("grades.json"), grades)?;
    files::write(&out.join("grades.csv"), table(grades))?;
    grades.submissions.iter().try_for_each(|submission| {
        let path = out.join("gradescope").join(&submission.student).join("results.json");
        files::write_json(&path, &gradescope(submission))
    })
}

fn table(grades: &Grades) -> String {
    let names = grades.submissions.iter().take(1).flat_map(|it| it.exercises.keys());
    let row = |it: &Submission| {
        let scores: String = it.exercises.values().map(|it| format!("{},", it.score)).collect();
        format!("{},{scores}{}\n", as_text(&it.student), it.total())
    };
    let names: String = names.map(|name| format!("{name},")).collect();
    format!("student,{names}total\n{}", grades.submissions.iter().map(row).collect::<String>())
}

/// A spreadsheet would run `=..` as a formula, and read `007` as 7. A `'` in front stops both.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

fn gradescope(submission: &Submission) -> Value {
    let test = |(name, mark): (&String, &Mark)| {
        let lines = mark.problem.iter().cloned().chain(mark.cases.iter().map(describe));
        let output = lines.collect::<Vec<_>>().join("\n");
        json!({ "name": name, "score": mark.score, "max_score": 100, "output": output })
    };
    json!({
        "score": submission.total(),
        "test_output_format": "text",
        "tests": submission.exercises.iter().map(test).collect::<Value>(),
        "extra_data": { "version": Version },
    })
}

/// A student's code can print the case that it is given, so nothing of a hidden one is shown.
fn describe(verdict: &Verdict) -> String {
    match (&verdict.mismatch, verdict.hidden) {
        (None, true) => "ok    a hidden case".to_owned(),
        (Some(_), true) => "FAIL  a hidden case".to_owned(),
        (None, false) => format!("ok    {}", verdict.name),
        (Some(it), false) => {
            format!("FAIL  {}\nexpected: {}\nactual: {}", verdict.name, it.expected, it.actual)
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
