//! Marks a class. Of each student's folder, only the answer files are read.
//!
//! Each mark is saved as it is made, under a fingerprint of all that it depends on: the compiler,
//! the exercise with its cases, and the answer. So a run that was interrupted goes on where it
//! stopped, and after a new case or a late submission only what that affects is marked again.

use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::reports::{self, Grades, Submission};
use super::{Teacher, verify};
use crate::exercise::{EXPOSING_FILE, Exercise, Kind};
use crate::files::{self, Version};
use crate::mark::{Answer, Mark, Marker};
use crate::{parallel, terminal};

const LARGEST_ANSWER: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: Version,
    mark: Mark,
}

impl Teacher {
    /// Marks each folder in `class`, and writes the reports in `out`.
    pub fn grade(&self, class: &Path, names: &[String], out: &Path) -> Result<()> {
        let exercises = self.course.choose(names)?;
        let out = std::path::absolute(out)?;
        let mut folders = files::entries(class)?;
        folders.retain(|it| it.is_dir() && it.canonicalize().ok() != out.canonicalize().ok());
        ensure!(!folders.is_empty(), "`{}` holds no student's folder", class.display());
        ensure!(
            !class.join("progress.json").exists(),
            "`{}` is one student's folder: name the folder that holds them all",
            class.display()
        );
        // The reports replace files, and the end of a run removes `work`.
        if !out.join("marks").is_dir() {
            files::require_empty(&out)?;
        }
        let _lock = files::lock(&out.join("marks"))?;
        // An interrupted run leaves its work behind.
        files::remove_all(&out.join("work"))?;
        let kit = self.kit()?;

        let bar = terminal::progress_bar("Marking", folders.len() * exercises.len());
        let reused = AtomicUsize::new(0);
        let mut submissions: Vec<_> = folders.iter().map(|it| Submission::new(it)).collect();
        for exercise in exercises {
            let work = |thread| out.join(format!("work/{thread}/{}", exercise.name));
            let marker = Marker { kit: &kit, exercise, work: &work(0), threads: self.threads };
            if exercise.cases.iter().any(|case| case.hidden) {
                verify::check_starter(&marker)
                    .with_context(|| format!("in `{}`", exercise.name))?;
            }
            let marks = parallel::map(&folders, self.threads, |folder, thread| {
                let marker = Marker { work: &work(thread), threads: 1, ..marker };
                let mark = match collect(folder, exercise) {
                    Ok(answer) => mark_once(&marker, &answer, &out.join("marks"), &reused)?,
                    Err(problem) => Mark::nothing(format!("{problem:#}")),
                };
                let line = format!("{:?} {} {}", files::name_of(folder), exercise.name, mark.score);
                bar.inc(1);
                match std::io::stderr().is_terminal() {
                    true => bar.set_message(line),
                    false => eprintln!("[{}/{}] {line}", bar.position(), bar.length().unwrap_or(0)),
                }
                Ok(mark)
            })?;
            for (submission, mark) in submissions.iter_mut().zip(marks) {
                submission.exercises.insert(exercise.name.clone(), mark);
            }
            files::remove_all(&out.join("work"))?;
        }
        bar.finish_and_clear();
        reports::write(&Grades { version: Version, submissions }, &out)?;
        let (count, reused, out) = (folders.len(), reused.into_inner(), out.display());
        terminal::say(format!("Marked {count} submissions into {out}; marks reused: {reused}"));
        Ok(())
    }
}

fn mark_once(marker: &Marker, answer: &Answer, saved: &Path, reused: &AtomicUsize) -> Result<Mark> {
    let Marker { kit, exercise, work, .. } = marker;
    let Exercise { source, harness, flags, lint, fault, cases, .. } = exercise;
    let compiler = (&kit.directory, kit.confinement);
    let basis = format!("{:?}", (compiler, source, harness, flags, lint, fault, cases, answer));
    let path = saved.join(files::fingerprint(basis)).with_extension("json");
    if let Ok(Saved { mark, .. }) = files::read_json(&path) {
        reused.fetch_add(1, Ordering::Relaxed);
        return Ok(mark);
    }

    if exercise.kind != Kind::Predict {
        kit.clear_for_next_answer(exercise, work)?;
    }
    let saved = Saved { version: Version, mark: marker.mark(answer)? };
    files::write_json(&path, &saved).map(|()| saved.mark)
}

fn collect(folder: &Path, exercise: &Exercise) -> Result<Answer> {
    let path = |name: &str| PathBuf::from_iter(["exercises", &exercise.name, name]);
    Ok(Answer {
        text: read_handed_in(folder, &path(&exercise.answer_file()))?,
        exposing_program: read_handed_in(folder, &path(EXPOSING_FILE)).unwrap_or_default(),
    })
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

    #[test]
    fn an_answer_must_be_a_file_in_the_students_own_folder() {
        let class = tempfile::tempdir().unwrap();
        let (one, other) = (class.path().join("one"), class.path().join("other"));
        files::write(&one.join("answer.rs"), "mine").unwrap();
        fs::create_dir(&other).unwrap();
        std::os::unix::fs::symlink("../one/answer.rs", other.join("answer.rs")).unwrap();
        assert_eq!(read_handed_in(&one, Path::new("answer.rs")).unwrap(), "mine");
        let refusal = read_handed_in(&other, Path::new("answer.rs")).unwrap_err();
        assert_eq!(refusal.to_string(), "`answer.rs` leads out of the folder");
    }
}
