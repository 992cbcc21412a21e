//! `progress.json`: a student's latest scores, and the hints taken. A teacher's marks ignore it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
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
    exercises: BTreeMap<String, Standing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub score: u32,
    pub hints: usize,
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
        files::write_json(&root.join(FILE), &progress).map(|()| result)
    }

    pub fn of(&self, exercise: &Exercise) -> Standing {
        self.exercises.get(&exercise.name).copied().unwrap_or_default()
    }

    pub fn record(&mut self, exercise: &Exercise, score: u32) {
        self.exercises.entry(exercise.name.clone()).or_default().score = score;
        self.latest = Some(exercise.name.clone());
    }

    /// Returns how many have been taken now.
    pub fn take_hint(&mut self, exercise: &Exercise) -> usize {
        let standing = self.exercises.entry(exercise.name.clone()).or_default();
        standing.hints = exercise.hints.len().min(standing.hints.saturating_add(1));
        standing.hints
    }

    /// The first that is unsolved, from the one checked last.
    pub fn current<'a>(&self, course: &'a Course) -> &'a Exercise {
        let latest = course.exercises.iter().position(|it| Some(&it.name) == self.latest.as_ref());
        self.unsolved_from(course, latest.unwrap_or(0))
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
        assert_eq!(progress.exercises["no-sevens"], Standing { score: 50, hints: 2 });
        assert_eq!(serde_json::to_string_pretty(&progress).unwrap() + "\n", FIXTURE);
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
