//! A student's folder.
//!
//! ```text
//! progress.json
//! exercises/NAME/README.md      the statement
//! exercises/NAME/FILE           the student's work
//! exercises/NAME/origin.json    which starter that began as
//! exercises/NAME/cases/         the programs that it is tried on
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::progress::{self, Progress};
use crate::case::Case;
use crate::course::Course;
use crate::exercise::{Build, Exercise};
use crate::{Sources, files};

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

impl Folder {
    pub fn create(root: &Path, course: Option<&Path>, sources: &Sources) -> Result<Folder> {
        files::require_empty(root)?;
        if let Some(course) = course {
            Course::load(course, sources)?;
            // The `answers` beside it stay with the teacher.
            copy_tree(&course.join("course"), &root.join(OWN_COURSE).join("course"))?;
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

    /// Where the student's file is built.
    pub fn target(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("target/learn").join(&exercise.name)
    }

    /// A student may change this copy to try things out. The marks come from the course's own.
    pub fn write_case(&self, exercise: &Exercise, case: &Case) -> Result<PathBuf> {
        let path = self.of(exercise).join(case_file(exercise, case));
        if !path.exists() {
            files::write(&path, &case.program)?;
        }
        Ok(path)
    }

    pub fn write_cases(&self, exercise: &Exercise) -> Result<()> {
        for case in &exercise.cases {
            self.write_case(exercise, case)?;
        }
        Ok(())
    }
}

/// The copy of a case, as a path from its exercise's folder.
pub fn case_file(exercise: &Exercise, case: &Case) -> String {
    let extension = if exercise.build() == Build::Unit { "txt" } else { "rs" };
    format!("cases/{}.{extension}", case.name)
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    for path in files::tree(from)? {
        files::write(&to.join(&path), fs::read(from.join(&path))?)?;
    }
    Ok(())
}
