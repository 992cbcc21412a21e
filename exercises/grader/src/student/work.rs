//! A student's work on one exercise: handing out its files, and seeing them through an upgrade.
//!
//! ```text
//! casts.rs          the student's, which an upgrade never touches
//! casts.rs.new      today's starter, if that is no longer what `casts.rs` began as
//! casts.rs.1.old    what `reset` set aside
//! ```
//!
//! **Invariant:** a file that a student may have edited is replaced only after it has been copied.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folder::{Folder, case_file};
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::files::{self, fingerprint};
use crate::mark::Answer;
use crate::origin::{self, Age, Origin};

const STATEMENT: &str = "README.md";

pub struct Work<'a> {
    pub exercise: &'a Exercise,
    directory: PathBuf,
    origin: Origin,
    /// The fingerprint of today's cutaway.
    compiler: &'a str,
}

impl<'a> Work<'a> {
    /// Writes whichever files are missing, and offers a new starter if there is one.
    pub fn open(folder: &Folder, exercise: &'a Exercise, compiler: &'a str) -> Result<Work<'a>> {
        let directory = folder.of(exercise);
        let origin = Origin::find(exercise, &directory, |name| files::read(&directory.join(name)))?;
        let mut work = Work { exercise, directory, origin, compiler };

        work.supply(STATEMENT, || statement(exercise))?;
        work.supply(work.file(), || Ok(exercise.starter.clone()))?;
        if exercise.kind == Kind::Bug {
            // Its cases would give the fault away.
            work.supply(EXPOSING_FILE, || Ok(first_attempt(exercise).to_owned()))?;
        } else {
            folder.write_cases(exercise)?;
        }

        // The statement names files of the compiler, which may move though the starter stays.
        if exercise.kind != Kind::Predict && !work.origin.is_for(compiler) {
            work.offer_statement()?;
        }

        // A file that cannot be read is reported when it is checked, and stops no other command.
        if let Ok(text) = fs::read_to_string(work.directory.join(work.file())) {
            work.origin.observe(&text, exercise, compiler);
        }
        if work.age().has_new_starter {
            work.offer_starter()?;
        }
        work.save_origin()?;
        Ok(work)
    }

    /// The name of the file that the student edits.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// That file, as a path from the root of the folder.
    pub fn path(&self) -> String {
        format!("exercises/{}/{}", self.exercise.name, self.file())
    }

    /// Where today's starter is offered, as a path from the root of the folder.
    pub fn offer_path(&self) -> String {
        format!("exercises/{}/{}.new", self.exercise.name, self.exercise.answer_file())
    }

    pub fn age(&self) -> Age {
        self.origin.age(self.exercise, self.compiler)
    }

    pub fn answer(&self) -> Result<Answer> {
        let mut exposing_program = String::new();
        if self.exercise.kind == Kind::Bug {
            exposing_program = files::read(&self.directory.join(EXPOSING_FILE))?;
        }
        let text = files::read(&self.directory.join(self.file()))?;
        Ok(Answer { file: self.file().to_owned(), text, exposing_program })
    }

    /// From now on, an error in the file is the student's own.
    pub fn note_that_it_compiles(&mut self) -> Result<()> {
        self.origin.fits(self.compiler);
        self.save_origin()
    }

    /// Puts today's starter and statement beside the student's, as `FILE.new`.
    pub fn offer_starter(&mut self) -> Result<()> {
        let starter = &self.exercise.starter;
        let offer = self.beside(&self.exercise.answer_file());
        let is_offered = self.origin.offered == Some(fingerprint(starter));
        // The student may be moving their work into it.
        if is_offered && offer.exists() {
            return Ok(());
        }

        let earlier_offer = fs::read(&offer).ok().map(fingerprint);
        if earlier_offer == self.origin.offered {
            files::write(&offer, starter)?;
        } else {
            replace_keeping_copy(&offer, starter)?;
        }
        self.offer_statement()?;
        self.origin.offered = Some(fingerprint(starter));
        self.save_origin()
    }

    fn offer_statement(&self) -> Result<()> {
        let statement = statement(self.exercise)?;
        if !files::holds(&self.directory.join(STATEMENT), &statement) {
            replace_keeping_copy(&self.beside(STATEMENT), &statement)?;
        }
        Ok(())
    }

    /// Whether an offered starter lies beside the file. After a reset, one that does was edited.
    pub fn has_offer(&self) -> bool {
        self.beside(&self.exercise.answer_file()).exists()
    }

    /// Puts back the files that the student edits, and returns the copies that it made.
    pub fn reset(&mut self) -> Result<Vec<PathBuf>> {
        let mut handouts = vec![(self.file().to_owned(), self.exercise.starter.clone())];
        if self.exercise.kind == Kind::Bug {
            handouts.push((EXPOSING_FILE.to_owned(), first_attempt(self.exercise).to_owned()));
        }
        self.hand_out(handouts)
    }

    /// Puts today's files in place of an earlier cutaway's, and returns the copies that it made.
    /// A program that exposes a fault is not tied to a compiler, and stays.
    pub fn take_new_starter(&mut self) -> Result<Vec<PathBuf>> {
        let exercise = self.exercise;
        let old_file = self.directory.join(self.file());
        let set_aside = fs::read(&old_file).ok().map(fingerprint);

        let mut copies = Vec::new();
        if self.file() != exercise.answer_file() {
            copies.push(files::keep_copy(&old_file)?);
            files::remove(&old_file)?;
        }
        let mut handouts = vec![
            (exercise.answer_file(), exercise.starter.clone()),
            (STATEMENT.to_owned(), statement(exercise)?),
        ];
        for case in &exercise.cases {
            let name = case_file(exercise, case);
            if self.directory.join(&name).exists() {
                handouts.push((name, case.program.clone()));
            }
        }
        copies.extend(self.hand_out(handouts)?);

        self.origin = Origin::today(exercise, self.compiler);
        self.origin.set_aside = set_aside;
        self.save_origin()?;
        Ok(copies)
    }

    /// Writes each text under its name, and takes back an offer of it that has not been edited.
    fn hand_out(&self, handouts: Vec<(String, String)>) -> Result<Vec<PathBuf>> {
        let mut copies = Vec::new();
        for (name, text) in handouts {
            copies.extend(replace_keeping_copy(&self.directory.join(&name), &text)?);
            if files::holds(&self.beside(&name), &text) {
                files::remove(&self.beside(&name))?;
            }
        }
        Ok(copies)
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.directory.join(name).with_added_extension("new")
    }

    /// Writes a file unless something is there, if only a link that leads nowhere.
    fn supply(&self, name: &str, make: impl FnOnce() -> Result<String>) -> Result<()> {
        let path = self.directory.join(name);
        if path.symlink_metadata().is_err() {
            files::write(&path, make()?)?;
        }
        Ok(())
    }

    fn save_origin(&self) -> Result<()> {
        if self.exercise.kind == Kind::Predict {
            return Ok(());
        }
        files::write_json(&self.directory.join(origin::FILE), &self.origin)
    }
}

/// Returns the copy, if there was anything to lose.
fn replace_keeping_copy(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    let mut copy = None;
    if path.exists() && !files::holds(path, text) {
        copy = Some(files::keep_copy(path)?);
    }
    files::write(path, text)?;
    Ok(copy)
}

fn first_attempt(exercise: &Exercise) -> &'static str {
    match exercise.build() {
        Build::Unit => "",
        Build::Stage | Build::File => {
            "// Write a program that the faulty compiler gets wrong.\n\nfn main() {}\n"
        }
    }
}

fn statement(exercise: &Exercise) -> Result<String> {
    let Exercise { title, chapter, kind, .. } = exercise;
    let practice = if kind.is_practice() { ", for practice" } else { "" };
    Ok(format!(
        "# {title}\n\nChapter: {chapter}. Kind: {}{practice}.\n\n{}\n\n{}",
        kind.name(),
        rules(exercise),
        files::read(&exercise.folder.join("statement.md"))?
    ))
}

/// What is to be done, as far as that follows from the exercise's kind.
fn rules(exercise: &Exercise) -> String {
    let file = exercise.answer_file();
    match (exercise.kind, &exercise.source) {
        (Kind::Predict, _) => {
            format!("Read the programs in `cases/`, and write what you expect in `{file}`.")
        }
        (Kind::Bug, _) => format!(
            "`{file}` has one fault in it. First write, in `{EXPOSING_FILE}`, something that it \
             gets wrong. Then mend it. Each is worth half."
        ),
        (Kind::Write | Kind::Extend, Some(source)) => format!(
            "`{file}` is the compiler's `{}`, with some bodies taken out. Look for \"Your code \
             goes here\".",
            source.path().display()
        ),
        (Kind::Write | Kind::Extend, None) => {
            format!("The compiler lacks this. Add it in `{file}`.")
        }
    }
}
