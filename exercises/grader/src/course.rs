//! A course: the exercises in `course/`, and the `answers/` beside it that a teacher may withhold.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::Sources;
use crate::case::{self, Case};
use crate::errors::Unavailable;
use crate::exercise::{CHAPTERS, Exercise, Kind};
use crate::files::{self, Version};
use crate::starter::Edit;

pub struct Course {
    pub folder: PathBuf,
    /// In the order of the book.
    pub exercises: Vec<Exercise>,
    /// Those that have no starter with this compiler. They do not keep the others from being done.
    pub stranded: Vec<(Exercise, Unavailable)>,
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
    pub fn load(folder: &Path, sources: &Sources) -> Result<Course> {
        let mut all = Vec::new();
        for path in files::entries(&folder.join("course"))? {
            if path.is_dir() {
                all.push(Exercise::load(&path)?);
            }
        }
        ensure!(!all.is_empty(), "`{}/course` holds no exercise", folder.display());
        let chapter = |exercise: &Exercise| CHAPTERS.iter().position(|it| *it == exercise.chapter);
        all.sort_by_key(|exercise| (chapter(exercise), exercise.kind));

        let mut course =
            Course { folder: folder.to_owned(), exercises: Vec::new(), stranded: Vec::new() };
        for mut exercise in all {
            match exercise.make_starter(sources) {
                Ok(()) => course.exercises.push(exercise),
                Err(cause) => {
                    let why = Unavailable::no_starter(&exercise, &cause);
                    course.stranded.push((exercise, why));
                }
            }
        }
        Ok(course)
    }

    /// The stranded exercises come last.
    pub fn all(&self) -> impl Iterator<Item = &Exercise> {
        self.exercises.iter().chain(self.stranded.iter().map(|(exercise, _)| exercise))
    }

    pub fn find(&self, name: &str) -> Result<&Exercise> {
        if let Some((_, why)) = self.stranded.iter().find(|(it, _)| it.name == name) {
            bail!(why.clone());
        }
        let found = self.exercises.iter().find(|exercise| exercise.name == name);
        found.with_context(|| format!("no exercise is called {name:?}: see `cutaway learn list`"))
    }

    /// The exercises with these names, or if there are none, all that are not stranded.
    pub fn choose(&self, names: &[String]) -> Result<Vec<&Exercise>> {
        for name in names {
            self.find(name)?;
        }
        let is_chosen = |exercise: &&Exercise| names.is_empty() || names.contains(&exercise.name);
        Ok(self.exercises.iter().filter(is_chosen).collect())
    }

    /// Adds the cases in each `NAME.toml` to those of the exercise `NAME`.
    pub fn add_hidden_cases(&mut self, directory: &Path) -> Result<()> {
        let mut paths = files::entries(directory)?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "toml"));
        ensure!(!paths.is_empty(), "`{}` holds no `NAME.toml`", directory.display());

        for path in paths {
            let exercise = self.named_after(&path)?;
            ensure!(exercise.kind != Kind::Predict, "a student cannot answer a hidden question");
            for case in case::load(&path)? {
                exercise.cases.push(Case { hidden: true, ..case });
            }
            exercise.check().with_context(|| format!("in `{}`", path.display()))?;
        }
        Ok(())
    }

    fn named_after(&mut self, path: &Path) -> Result<&mut Exercise> {
        let stranded = self.stranded.iter_mut().map(|(exercise, _)| exercise);
        let mut all = self.exercises.iter_mut().chain(stranded);
        let found = all.find(|exercise| path.file_stem() == Some(exercise.name.as_ref()));
        found.with_context(|| format!("`{}` is named after no exercise", path.display()))
    }

    /// A right answer, and the edits that make wrong ones of it.
    pub fn answers(&self, exercise: &Exercise) -> Result<(String, Vec<Edit>)> {
        let right = match exercise.kind {
            Kind::Write | Kind::Bug => exercise.shipped_text().to_owned(),
            Kind::Predict => exercise.answer_sheet(|question| &question.answer),
            Kind::Extend => return self.answers_kept_apart(exercise),
        };
        Ok((right, exercise.wrong.clone()))
    }

    fn answers_kept_apart(&self, exercise: &Exercise) -> Result<(String, Vec<Edit>)> {
        let path = self.folder.join("answers").join(&exercise.name).with_extension("rs");
        let right = files::read(&path)
            .context("its answer is withheld: name a course that has it with `--course`")?;
        let WrongAnswers { wrong, .. } = files::read_toml(&path.with_extension("toml"))?;
        Ok((right, wrong))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An edit to a stage that strands an exercise fails here, with nothing to build.
    #[test]
    fn every_starter_and_wrong_answer_can_be_made_from_todays_source() {
        let sources = Sources::repository();
        let course = Course::load(&sources.exercises(), &sources).unwrap();
        let stranded: Vec<_> = course.stranded.iter().map(|(_, why)| why.to_string()).collect();
        assert!(stranded.is_empty(), "{}", stranded.join("\n"));

        let has_answers = course.folder.join("answers").exists();
        for exercise in course.exercises.iter().filter(|it| it.kind.is_practice() || has_answers) {
            let (right, wrong) = course.answers(exercise).unwrap();
            assert_ne!(exercise.starter, right, "{}", exercise.name);
            for edit in wrong {
                assert_ne!(edit.apply(&right).expect(&exercise.name), right);
            }
        }
    }

    /// A file that has moved is searched for by every command, so our own exercises keep up.
    #[test]
    fn each_exercise_of_ours_names_the_file_that_it_is_cut_from() {
        let sources = Sources::repository();
        for exercise in Course::load(&sources.exercises(), &sources).unwrap().exercises {
            let named = exercise.address().unwrap();
            assert_eq!(named, exercise.source.map(|source| source.address), "{}", exercise.name);
        }
    }

    #[test]
    fn hidden_cases_come_after_the_public_ones() {
        let sources = Sources::repository();
        let grader = sources.exercises().join("grader");
        let mut course = Course::load(&grader.join("model"), &sources).unwrap();
        course.add_hidden_cases(&grader.join("tests/fixtures/hidden")).unwrap();

        let exercise = course.find("no-sevens").unwrap();
        let cases: Vec<_> =
            exercise.cases.iter().map(|it| (&*it.name, it.weight, it.guard, it.hidden)).collect();
        let expected =
            [("seven", 1, false, false), ("six", 1, true, false), ("nested", 3, false, true)];
        assert_eq!(cases, expected);
        assert_eq!(course.answers(exercise).unwrap().1.len(), 1);
    }
}
