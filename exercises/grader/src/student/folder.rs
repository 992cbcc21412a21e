//! A student's folder.
//!
//! ```text
//! progress.json
//! exercises/NAME/README.md      the statement
//! exercises/NAME/FILE           the student's work
//! exercises/NAME/cases/         the programs that it is tried on
//! ```
//!
//! Only `reset` ever replaces a file that a student may have edited, and it keeps a copy.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::progress::{self, Progress};
use crate::case::Case;
use crate::course::Course;
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::files;
use crate::mark::Answer;

/// Where a teacher's own course is copied to.
const OWN_COURSE: &str = ".course";

const IGNORED: &str = "# cutaway makes these again when they are missing.
/target
/Cargo.lock
/rust-analyzer.toml
Cargo.toml
/exercises/*/crate
";

const README: &str = "# Exercises on the cutaway compiler

Each folder in `exercises/` has a `README.md` that says what to do, and one file to do it in.

| Command | What it does |
|---|---|
| `cutaway learn` | Checks an exercise whenever you save it |
| `cutaway learn list` | Lists the exercises, with your scores |
| `cutaway learn check [NAME]` | Checks one now |
| `cutaway learn hint [NAME]` | Gives the next of three hints |
| `cutaway learn view [NAME [CASE]]` | Opens the viewer, with your code in the compiler |
| `cutaway learn run NAME ARGS..` | Is `cutaway ARGS..`, with your code in it |
| `cutaway learn reset NAME` | Starts again, and keeps a copy of your work |

Open this folder in your editor, and rust-analyzer will know the compiler's types.
";

pub struct Folder {
    pub root: PathBuf,
}

/// The student's file, as a path from the root of a folder.
pub fn answer_path(exercise: &Exercise) -> String {
    format!("exercises/{}/{}", exercise.name, exercise.answer_file())
}

impl Folder {
    pub fn create(root: &Path, course: Option<&Path>) -> Result<Folder> {
        files::require_empty(root)?;
        if let Some(course) = course {
            Course::load(course)?;
            let (from, to) = (course.join("course"), root.join(OWN_COURSE).join("course"));
            for path in files::tree(&from)? {
                files::write(&to.join(&path), fs::read(from.join(&path))?)?;
            }
        }
        files::write(&root.join("README.md"), README)?;
        files::write(&root.join(".gitignore"), IGNORED)?;
        files::write_json(&root.join(progress::FILE), &Progress::default())?;
        Ok(Folder { root: root.canonicalize()? })
    }

    pub fn around(directory: &Path) -> Result<Folder> {
        let is_ours =
            |it: &&Path| it.join(progress::FILE).exists() && it.join("exercises").exists();
        let root = directory.ancestors().find(is_ours);
        let root =
            root.context("this is no folder of exercises: `cutaway learn init DIR` makes one")?;
        Ok(Folder { root: root.to_owned() })
    }

    pub fn own_course(&self) -> Option<PathBuf> {
        Some(self.root.join(OWN_COURSE)).filter(|path| path.exists())
    }

    pub fn of(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("exercises").join(&exercise.name)
    }

    pub fn work(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("target/learn").join(&exercise.name)
    }

    /// Writes whichever of an exercise's files are missing.
    pub fn furnish(&self, exercise: &Exercise, sources: &Path) -> Result<()> {
        let folder = self.of(exercise);
        let supply = |name: &str, make: &dyn Fn() -> Result<String>| {
            let path = folder.join(name);
            if path.symlink_metadata().is_ok() { Ok(()) } else { files::write(&path, make()?) }
        };
        supply("README.md", &|| statement(exercise))?;
        supply(&exercise.answer_file(), &|| exercise.starter(sources))?;
        match exercise.kind {
            // Its cases would give the fault away.
            Kind::Bug => supply(EXPOSING_FILE, &|| Ok(first_attempt(exercise).to_owned())),
            _ => exercise.cases.iter().try_for_each(|it| self.write_case(exercise, it).map(drop)),
        }
    }

    /// A student may change this copy to try things out. The marks come from the course's own.
    pub fn write_case(&self, exercise: &Exercise, case: &Case) -> Result<PathBuf> {
        let path = self.root.join(case_path(exercise, case));
        if !path.exists() {
            files::write(&path, &case.program)?;
        }
        Ok(path)
    }

    pub fn answer(&self, exercise: &Exercise) -> Result<Answer> {
        let exposing = self.of(exercise).join(EXPOSING_FILE);
        let exposing = (exercise.kind == Kind::Bug).then(|| files::read(&exposing)).transpose()?;
        let text = files::read(&self.root.join(answer_path(exercise)))?;
        Ok(Answer { text, exposing_program: exposing.unwrap_or_default() })
    }

    /// Returns the copies that it made.
    pub fn reset(&self, exercise: &Exercise, sources: &Path) -> Result<Vec<PathBuf>> {
        let mut starters = vec![(exercise.answer_file(), exercise.starter(sources)?)];
        if exercise.kind == Kind::Bug {
            starters.push((EXPOSING_FILE.to_owned(), first_attempt(exercise).to_owned()));
        }
        let mut copies = Vec::new();
        for (name, starter) in starters {
            let path = self.of(exercise).join(name);
            let work = fs::read(&path).with_context(|| format!("cannot read {path:?}"))?;
            if work != starter.as_bytes() {
                let mut names =
                    (1..).map(|number| path.with_added_extension(format!("{number}.old")));
                let copy = names.find(|it| !it.exists()).expect("some number is free");
                files::write(&copy, work)?;
                files::write(&path, starter)?;
                copies.push(copy.strip_prefix(&self.root)?.to_owned());
            }
        }
        Ok(copies)
    }
}

pub fn case_path(exercise: &Exercise, case: &Case) -> String {
    let extension = if exercise.build() == Build::Unit { "txt" } else { "rs" };
    format!("exercises/{}/cases/{}.{extension}", exercise.name, case.name)
}

fn first_attempt(exercise: &Exercise) -> &'static str {
    match exercise.build() {
        Build::Unit => "",
        _ => "// Write a program that the faulty compiler gets wrong.\n\nfn main() {}\n",
    }
}

fn statement(exercise: &Exercise) -> Result<String> {
    let Exercise { title, chapter, kind, .. } = exercise;
    let practice = if kind.is_practice() { ", for practice" } else { "" };
    let file = exercise.answer_file();
    let rules = match (kind, &exercise.source) {
        (Kind::Predict, _) => {
            format!("Read the programs in `cases/`, and write what you expect in `{file}`.")
        }
        (Kind::Bug, _) => format!(
            "`{file}` has one fault in it. First write, in `{EXPOSING_FILE}`, something that it \
             gets wrong. Then mend it. Each is worth half."
        ),
        (_, Some(source)) => format!(
            "`{file}` is the compiler's `{}`, with some bodies taken out. Look for \"Your code \
             goes here\".",
            source.display()
        ),
        (_, None) => format!("The compiler lacks this. Add it in `{file}`."),
    };
    Ok(format!(
        "# {title}\n\nChapter: {chapter}. Kind: {}{practice}.\n\n{rules}\n\n{}",
        kind.name(),
        files::read(&exercise.folder.join("statement.md"))?
    ))
}
