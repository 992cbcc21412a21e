//! Reads one student's answer to one exercise, from a folder in which nothing can be trusted.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::exercise::{EXPOSING_FILE, Exercise};
use crate::mark::Answer;
use crate::origin::{self, Origin};

const LARGEST_ANSWER: u64 = 1 << 20;

pub struct HandedIn {
    pub answer: Answer,
    /// It seems to be for another cutaway. A student can make it seem so, which earns nothing.
    pub is_from_elsewhere: bool,
    /// The student has taken a new starter, and brought none of their work over to it yet.
    pub is_left_behind: bool,
}

impl HandedIn {
    /// `compiler` is the fingerprint of this cutaway.
    pub fn read(folder: &Path, exercise: &Exercise, compiler: &str) -> Result<HandedIn> {
        let inside = PathBuf::from_iter(["exercises", &exercise.name]);
        let directory = folder.join(&inside);
        let read = |name: &str| read_handed_in(folder, &inside.join(name));

        // A damaged record must not cost a mark.
        let mut origin = Origin::find(exercise, &directory, read).unwrap_or_default();
        if origin.file.is_empty() {
            origin.file = exercise.answer_file();
        }
        let answer = Answer {
            file: origin.file.clone(),
            text: read(&origin.file)?,
            exposing_program: read(EXPOSING_FILE).unwrap_or_default(),
        };

        origin.observe(&answer.text, exercise, compiler);
        let age = origin.age(exercise, compiler);
        // A file that comes with no record and no statement has only its own text to show its age.
        let is_bare =
            !directory.join(origin::FILE).exists() && !directory.join("README.md").exists();
        let is_from_elsewhere = if is_bare { age.has_new_starter } else { age.is_untried };
        let is_left_behind = origin.set_aside.is_some() && answer.text == exercise.starter;
        Ok(HandedIn { answer, is_from_elsewhere, is_left_behind })
    }
}

/// A link could lead to the teacher's answer, or to another student's.
fn read_handed_in(folder: &Path, path: &Path) -> Result<String> {
    let name = path.display();
    let real = folder.join(path).canonicalize().with_context(|| format!("`{name}` is missing"))?;
    ensure!(real.starts_with(folder.canonicalize()?), "`{name}` leads out of the folder");
    let found = real.metadata()?;
    ensure!(found.is_file() && found.len() <= LARGEST_ANSWER, "`{name}` is not a file under 1 MB");
    fs::read_to_string(real).with_context(|| format!("cannot read `{name}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    #[test]
    fn an_answer_must_be_a_file_in_the_students_own_folder() {
        let class = tempfile::tempdir().unwrap();
        let one = class.path().join("one");
        let other = class.path().join("other");
        files::write(&one.join("answer.rs"), "mine").unwrap();
        fs::create_dir(&other).unwrap();
        std::os::unix::fs::symlink("../one/answer.rs", other.join("answer.rs")).unwrap();
        assert_eq!(read_handed_in(&one, Path::new("answer.rs")).unwrap(), "mine");
        let refusal = read_handed_in(&other, Path::new("answer.rs")).unwrap_err();
        assert_eq!(refusal.to_string(), "`answer.rs` leads out of the folder");
    }
}
