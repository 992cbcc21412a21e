//! A course: the exercises in `course/`, and the `answers/` beside it that a teacher may withhold.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::case::{self, Case};
use crate::exercise::{CHAPTERS, Exercise, Kind};
use crate::files::{self, Version};
use crate::starter::Edit;

pub struct Course {
    pub folder: PathBuf,
    /// In the order of the book.
    pub exercises: Vec<Exercise>,
}

/// `answers/NAME.toml`. A wrong answer quotes the right one, so it is withheld with it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswers {
    #[serde(rename = "version")]
    _version: Version,
    wrong: Vec<Edit>,
}

impl Course {
    pub fn load(folder: &Path) -> Result<Course> {
        let folders = files::entries(&folder.join("course"))?;
        let loaded = folders.iter().filter(|it| it.is_dir()).map(|it| Exercise::load(it));
        let mut exercises = loaded.collect::<Result<Vec<_>>>()?;
        ensure!(!exercises.is_empty(), "`{}/course` holds no exercise", folder.display());
        exercises.sort_by_key(|it| (CHAPTERS.iter().position(|name| *name == it.chapter), it.kind));
        Ok(Course { folder: folder.to_owned(), exercises })
    }

    pub fn find(&self, name: &str) -> Result<&Exercise> {
        let found = self.exercises.iter().find(|exercise| exercise.name == name);
        found.with_context(|| format!("no exercise is called {name:?}: see `cutaway learn list`"))
    }

    /// The exercises with these names, or all if there are none.
    pub fn choose(&self, names: &[String]) -> Result<Vec<&Exercise>> {
        names.iter().try_for_each(|name| self.find(name).map(drop))?;
        let is_chosen = |exercise: &&Exercise| names.is_empty() || names.contains(&exercise.name);
        Ok(self.exercises.iter().filter(is_chosen).collect())
    }

    /// Adds the cases in each `NAME.toml` to those of the exercise `NAME`.
    pub fn add_hidden_cases(&mut self, directory: &Path) -> Result<()> {
        let mut paths = files::entries(directory)?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
        ensure!(!paths.is_empty(), "`{}` holds no `NAME.toml`", directory.display());
        for path in paths {
            let is_named = |it: &&mut Exercise| path.file_stem() == Some(it.name.as_ref());
            let Some(exercise) = self.exercises.iter_mut().find(is_named) else {
                bail!("`{}` is named after no exercise", path.display());
            };
            ensure!(exercise.kind != Kind::Predict, "a student cannot answer a hidden question");
            let hidden = case::load(&path)?.into_iter().map(|case| Case { hidden: true, ..case });
            exercise.cases.extend(hidden);
            exercise.check().with_context(|| format!("in `{}`", path.display()))?;
        }
        Ok(())
    }

    /// A right answer, and the edits that make wrong ones of it.
    pub fn answers(&self, exercise: &Exercise, root: &Path) -> Result<(String, Vec<Edit>)> {
        let right = match exercise.kind {
            Kind::Write | Kind::Bug => exercise.shipped_text(root)?,
            Kind::Predict => exercise.answer_sheet(true),
            Kind::Extend => {
                let path = self.folder.join("answers").join(&exercise.name).with_extension("rs");
                let right = files::read(&path)
                    .context("its answer is withheld: name a course that has it with `--course`")?;
                let wrong: WrongAnswers = files::read_toml(&path.with_extension("toml"))?;
                return Ok((right, wrong.wrong));
            }
        };
        Ok((right, exercise.wrong.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repository() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
    }

    /// An edit to a stage that strands an exercise fails here, with nothing to build.
    #[test]
    fn every_starter_and_wrong_answer_can_be_made_from_todays_source() {
        let course = Course::load(&repository().join("exercises")).unwrap();
        for exercise in &course.exercises {
            let starter = exercise.starter(&repository()).unwrap();
            if exercise.kind.is_practice() || course.folder.join("answers").exists() {
                let (right, wrong) = course.answers(exercise, &repository()).unwrap();
                assert_ne!(starter, right, "{}", exercise.name);
                for edit in wrong {
                    assert_ne!(edit.apply(&right).expect(&exercise.name), right);
                }
            }
        }
    }

    #[test]
    fn a_course_of_version_1_is_read() {
        let grader = repository().join("exercises/grader");
        let mut course = Course::load(&grader.join("model")).unwrap();
        course.add_hidden_cases(&grader.join("tests/fixtures/hidden")).unwrap();
        let exercise = course.find("no-sevens").unwrap();
        let cases: Vec<_> =
            exercise.cases.iter().map(|it| (&*it.name, it.weight, it.guard, it.hidden)).collect();
        let expected =
            [("seven", 1, false, false), ("six", 1, true, false), ("nested", 3, false, true)];
        assert_eq!(cases, expected);
        assert_eq!(course.answers(exercise, &repository()).unwrap().1.len(), 1);
    }
}
