//! Marks a class. Of each student's folder, only the answer files count.
//!
//! Each mark is saved as it is made, under a fingerprint of all that it depends on: the compiler,
//! the exercise with its cases, and the answer. So a run that was interrupted goes on where it
//! stopped, and after a new case or a late submission only what that affects is marked again.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::handed_in::HandedIn;
use super::reports::{self, Grades};
use super::{Teacher, verify};
use crate::errors::{Unavailable, first_error};
use crate::exercise::{Exercise, Kind};
use crate::files::{self, Version};
use crate::kit::Kit;
use crate::mark::{Answer, Mark, Marker, Pace, Unmarked};
use crate::terminal::{self, say, warn};

#[derive(Serialize, Deserialize)]
struct Saved {
    version: Version,
    mark: Mark,
}

/// One run of `grade`.
struct Marking<'a> {
    kit: Kit,
    /// The fingerprint of this cutaway.
    compiler: &'a str,
    /// A folder for each student.
    folders: &'a [PathBuf],
    out: &'a Path,
    bar: ProgressBar,
    marks_reused: AtomicUsize,
    /// How many answers for another cutaway compiled with this one, and so were marked.
    marked_from_elsewhere: AtomicUsize,
}

impl Teacher {
    /// Marks each folder in `class`, and writes the reports in `out`.
    pub fn grade(&self, class: &Path, names: &[String], out: &Path) -> Result<()> {
        let exercises = self.course.choose(names)?;
        let out = &std::path::absolute(out)?;
        let folders = students_folders(class, out)?;
        let _lock = claim(out)?;

        let marking = Marking {
            kit: self.kit()?,
            compiler: &self.sources.fingerprint,
            folders: &folders,
            out,
            bar: terminal::progress_bar("Marking", folders.len() * exercises.len()),
            marks_reused: AtomicUsize::new(0),
            marked_from_elsewhere: AtomicUsize::new(0),
        };
        let mut grades = Grades::of(&folders);
        for exercise in exercises {
            let marks = match self.pool.install(|| marking.mark_class(exercise)) {
                Ok(marks) => marks,
                Err(error) => marking.leave_unmarked(&error.downcast()?),
            };
            grades.add(exercise, marks);
            files::remove_all(&out.join("work"))?;
        }
        if names.is_empty() {
            for (exercise, why) in &self.course.stranded {
                grades.add(exercise, marking.leave_unmarked(why));
            }
        }
        marking.finish(&grades)
    }
}

fn students_folders(class: &Path, out: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = files::entries(class)?;
    folders.retain(|it| it.is_dir() && it.canonicalize().ok() != out.canonicalize().ok());
    ensure!(!folders.is_empty(), "`{}` holds no student's folder", class.display());
    ensure!(
        !class.join("progress.json").exists(),
        "`{}` is one student's folder: name the folder that holds them all",
        class.display()
    );
    Ok(folders)
}

/// Makes sure that `out` is ours to write in, and keeps other runs out until the result is dropped.
fn claim(out: &Path) -> Result<std::fs::File> {
    // The reports replace files, and the end of a run removes `work`.
    if !out.join("marks").is_dir() {
        files::require_empty(out)?;
    }
    let lock = files::lock(&out.join("marks"))?;
    // An interrupted run leaves its work behind.
    files::remove_all(&out.join("work"))?;
    Ok(lock)
}

impl Marking<'_> {
    /// A mark for each student, in order.
    fn mark_class(&self, exercise: &Exercise) -> Result<Vec<Mark>> {
        // A hidden case with the wrong `guard` would give marks for the starter.
        if exercise.cases.iter().any(|case| case.hidden) {
            let work = self.work_of_this_thread(exercise);
            let marker = Marker { kit: &self.kit, exercise, work: &work, pace: Pace::Together };
            verify::check_starter(&marker).with_context(|| format!("in `{}`", exercise.name))?;
        }

        let mark_and_tell = |folder: &PathBuf| {
            let mark = self.mark_student(folder, exercise)?;
            self.tell(format!("{:?} {} {}", files::name_of(folder), exercise.name, mark.summary()));
            Ok(mark)
        };
        // An answer that hangs takes ten times as long as another, so they are shared out singly.
        self.folders.par_iter().with_max_len(1).map(mark_and_tell).collect()
    }

    fn mark_student(&self, folder: &Path, exercise: &Exercise) -> Result<Mark> {
        let handed_in = match HandedIn::read(folder, exercise, self.compiler) {
            Ok(handed_in) => handed_in,
            Err(problem) => return Ok(Mark::nothing(format!("{problem:#}"))),
        };
        let answer = &handed_in.answer;
        let mark = self.mark_once(exercise, answer)?;
        if handed_in.is_left_behind {
            // It is more than 0 if a fault has been exposed.
            let why = format!(
                "`{}` is not marked: it is the new starter, with which the score is {}. What was \
                 written for another version of cutaway is still in a `.old` file beside it",
                answer.file, mark.score
            );
            return Ok(Mark::unmarked(Unmarked::Outdated, why));
        }
        if !handed_in.is_from_elsewhere {
            return Ok(mark);
        }

        let Some(errors) = &mark.problem else {
            self.marked_from_elsewhere.fetch_add(1, Ordering::Relaxed);
            return Ok(mark);
        };
        let why = format!(
            "`{}` is not marked: it seems to be for another version of cutaway, and does not \
             compile with this one\n\n{}",
            answer.file,
            first_error(errors)
        );
        Ok(Mark::unmarked(Unmarked::Outdated, why))
    }

    /// Marks an answer, unless this run or an earlier one has marked the very same.
    fn mark_once(&self, exercise: &Exercise, answer: &Answer) -> Result<Mark> {
        let Exercise { source, starter, harness, flags, lint, cases, .. } = exercise;
        let compiler = (&self.kit.directory, self.kit.confinement);
        let basis =
            format!("{:?}", (compiler, source, starter, harness, flags, lint, cases, answer));
        let path = self.out.join("marks").join(files::fingerprint(basis)).with_extension("json");
        if let Ok(Saved { mark, .. }) = files::read_json(&path) {
            self.marks_reused.fetch_add(1, Ordering::Relaxed);
            return Ok(mark);
        }

        let work = self.work_of_this_thread(exercise);
        if exercise.kind != Kind::Predict {
            self.kit.clear_for_next_answer(exercise, &work)?;
        }
        let marker = Marker { kit: &self.kit, exercise, work: &work, pace: Pace::OneByOne };
        let saved = Saved { version: Version, mark: marker.mark(answer)? };
        files::write_json(&path, &saved)?;
        Ok(saved.mark)
    }

    fn work_of_this_thread(&self, exercise: &Exercise) -> PathBuf {
        let thread = rayon::current_thread_index().expect("marking is done in the pool");
        self.out.join(format!("work/{thread}/{}", exercise.name))
    }

    fn leave_unmarked(&self, why: &Unavailable) -> Vec<Mark> {
        self.bar.suspend(|| warn(why));
        vec![Mark::unmarked(Unmarked::Unavailable, why.to_string()); self.folders.len()]
    }

    /// A bar is drawn only on a terminal, so a log gets a line for each mark.
    fn tell(&self, line: String) {
        self.bar.inc(1);
        if std::io::stderr().is_terminal() {
            self.bar.set_message(line);
        } else {
            eprintln!("[{}/{}] {line}", self.bar.position(), self.bar.length().unwrap_or(0));
        }
    }

    fn finish(self, grades: &Grades) -> Result<()> {
        self.bar.finish_and_clear();
        for copy in reports::keep_marks_that_would_be_lost(grades, self.out)? {
            say(format!("The earlier marks are kept in {}", copy.display()));
        }
        reports::write(grades, self.out)?;

        let count = self.folders.len();
        let reused = self.marks_reused.into_inner();
        let out = self.out.display();
        say(format!("Marked {count} submissions into {out}; marks reused: {reused}"));

        let marked = self.marked_from_elsewhere.into_inner();
        if marked > 0 {
            say(format!(
                "Answers for another version of cutaway that compile, and are marked: {marked}"
            ));
        }
        let outdated = grades.count(Unmarked::Outdated);
        if outdated > 0 {
            warn(format!(
                "answers that are `outdated`, and count in no total: {outdated}\n\
                 They seem to be for another version of cutaway, and cannot be marked with this one. \
                 Mark them with the version that your class used."
            ));
        }
        Ok(())
    }
}
