//! `progress.json`: a student's latest scores, and the hints taken. A teacher's marks ignore it.
//!
//! An upgrade never lowers a score. What was earned before one is *kept*: a later check can raise the
//! score, and only the student's own `reset` takes it away.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::course::Course;
use crate::exercise::Exercise;
use crate::files::{self, Version};

pub const FILE: &str = "progress.json";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    version: Version,
    /// The exercise that was checked last.
    latest: Option<String>,
    /// The fingerprint of the cutaway that gave the latest score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    compiler: Option<String>,
    exercises: BTreeMap<String, Standing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub score: u32,
    pub hints: usize,
    /// The score at the last upgrade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept: Option<u32>,
}

impl Progress {
    pub fn load(root: &Path) -> Result<Progress> {
        files::read_json(&root.join(FILE))
    }

    /// Reads the file afresh, since another terminal may have written it.
    pub fn update<R>(root: &Path, change: impl FnOnce(&mut Progress) -> R) -> Result<R> {
        let _lock = files::lock(&root.join("target"))?;
        let mut progress = Progress::load(root)?;
        let result = change(&mut progress);
        files::write_json(&root.join(FILE), &progress)?;
        Ok(result)
    }

    pub fn of(&self, exercise: &Exercise) -> Standing {
        self.exercises.get(&exercise.name).copied().unwrap_or_default()
    }

    /// Takes the mark that the cutaway with the fingerprint `compiler` has given.
    pub fn record(&mut self, exercise: &Exercise, mark: u32, compiler: &str) -> Standing {
        self.keep_scores_from_before(compiler);
        let standing = self.turn_to(exercise);
        standing.score = mark.max(standing.kept.unwrap_or(0));
        *standing
    }

    /// The student has taken a new starter, which earns nothing until their work is brought over.
    pub fn keep_score(&mut self, exercise: &Exercise, compiler: &str) -> Standing {
        self.keep_scores_from_before(compiler);
        let standing = self.turn_to(exercise);
        standing.kept = Some(standing.score);
        *standing
    }

    pub fn start_again(&mut self, exercise: &Exercise) {
        let standing = self.turn_to(exercise);
        standing.score = 0;
        standing.kept = None;
    }

    fn keep_scores_from_before(&mut self, compiler: &str) {
        if self.compiler.as_deref() == Some(compiler) {
            return;
        }
        for standing in self.exercises.values_mut() {
            standing.kept = Some(standing.score);
        }
        self.compiler = Some(compiler.to_owned());
    }

    /// Makes this the exercise that is being worked on.
    fn turn_to(&mut self, exercise: &Exercise) -> &mut Standing {
        self.latest = Some(exercise.name.clone());
        self.exercises.entry(exercise.name.clone()).or_default()
    }

    /// Returns how many have been taken now.
    pub fn take_hint(&mut self, exercise: &Exercise) -> usize {
        let standing = self.exercises.entry(exercise.name.clone()).or_default();
        standing.hints = exercise.hints.len().min(standing.hints.saturating_add(1));
        standing.hints
    }

    /// The first that is unsolved, from the one checked last.
    pub fn current<'a>(&self, course: &'a Course) -> Result<&'a Exercise> {
        if let ([], [(_, why), ..]) = (&course.exercises[..], &course.stranded[..]) {
            bail!(why.clone());
        }
        let latest = course.exercises.iter().position(|it| Some(&it.name) == self.latest.as_ref());
        Ok(self.unsolved_from(course, latest.unwrap_or(0)))
    }

    /// The first that is unsolved, going round from this position.
    pub fn unsolved_from<'a>(&self, course: &'a Course, position: usize) -> &'a Exercise {
        let all = &course.exercises;
        let mut round = all.iter().cycle().skip(position).take(all.len());
        round.find(|it| self.of(it).score < 100).unwrap_or(&all[position % all.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../tests/fixtures/progress.json");

    #[test]
    fn version_1_is_read_and_written_back_the_same() {
        let progress: Progress = serde_json::from_str(FIXTURE).unwrap();
        assert_eq!(progress.exercises["no-sevens"], Standing { score: 50, hints: 2, kept: None });
        assert_eq!(serde_json::to_string_pretty(&progress).unwrap() + "\n", FIXTURE);
    }

    #[test]
    fn a_score_follows_the_latest_check_but_never_falls_below_that_before_an_upgrade() {
        let model = crate::Sources::repository().exercises().join("grader/model/course/no-sevens");
        let exercise = Exercise::load(&model).unwrap();
        let mut progress: Progress = serde_json::from_str(FIXTURE).unwrap();
        let checks = [(0, "second"), (80, "second"), (60, "second"), (10, "second")];
        let scores =
            checks.map(|(mark, compiler)| progress.record(&exercise, mark, compiler).score);
        assert_eq!(scores, [50, 80, 60, 50]);

        progress.record(&exercise, 90, "second");
        assert_eq!(progress.record(&exercise, 0, "third").score, 90);
        progress.start_again(&exercise);
        assert_eq!(progress.record(&exercise, 0, "third").score, 0);
    }

    #[test]
    fn a_later_version_is_refused_and_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let later = FIXTURE.replace("\"version\": 1", "\"version\": 2");
        files::write(&folder.path().join(FILE), &later).unwrap();
        let error = Progress::update(folder.path(), |_| ()).unwrap_err();
        assert!(format!("{error:#}").contains("has version 2"));
        assert_eq!(files::read(&folder.path().join(FILE)).unwrap(), later);
    }
}
