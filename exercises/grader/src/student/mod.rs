//! The student's commands. Each but `init` works anywhere inside the folder that `init` made.

mod editor;
mod folder;
mod progress;
mod report;
mod watch;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;

use crate::confinement::Confinement;
use crate::course::Course;
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::files::{self, Version};
use crate::kit::Kit;
use crate::mark::{Mark, Marker};
use crate::terminal::{BOLD, say};
use crate::{Sources, parallel};
use folder::Folder;
use progress::Progress;

pub struct Student {
    sources: Sources,
    folder: Folder,
    course: Course,
}

/// Makes a folder to work in, for `course` or else for the one that comes with cutaway.
pub fn init(sources: Sources, directory: &Path, course: Option<&Path>) -> Result<()> {
    let folder = Folder::create(directory, course)?;
    let student = Student::in_folder(sources, folder)?;
    say("Building the compiler that your code will be part of. Only the first time takes minutes.");
    student.kit()?;
    let (count, directory) = (student.course.exercises.len(), report::quoted(directory));
    say(format!("Exercises ready: {count}. To start:\n\n    cd {directory}\n    cutaway learn"));
    Ok(())
}

impl Student {
    pub fn open(sources: Sources) -> Result<Student> {
        Student::in_folder(sources, Folder::around(&std::env::current_dir()?)?)
    }

    fn in_folder(sources: Sources, folder: Folder) -> Result<Student> {
        Progress::load(&folder.root)?;
        let course = Course::load(&folder.own_course().unwrap_or(sources.exercises()))?;
        for exercise in &course.exercises {
            folder.furnish(exercise, &sources.root)?;
        }
        editor::describe(&folder, &course, &sources.root)?;
        Ok(Student { sources, folder, course })
    }

    /// A student's own code, on their own machine, is run like any program of theirs.
    fn kit(&self) -> Result<Kit> {
        Kit::prepare(&self.sources, Confinement::Unconfined)
    }

    /// The one with this name, or the one whose folder this is, or the one being worked on.
    fn exercise(&self, name: Option<&str>) -> Result<&Exercise> {
        let here = std::env::current_dir()?;
        let mut all = self.course.exercises.iter();
        match (name, all.find(|it| here.starts_with(self.folder.of(it)))) {
            (Some(name), _) => self.course.find(name),
            (None, Some(exercise)) => Ok(exercise),
            (None, None) => Ok(Progress::load(&self.folder.root)?.current(&self.course)),
        }
    }

    pub fn list(&self, as_json: bool) -> Result<()> {
        let progress = Progress::load(&self.folder.root)?;
        if !as_json {
            say(report::table(&self.course, &progress));
            return Ok(());
        }
        let describe = |it: &Exercise| {
            let Exercise { name, title, chapter, kind, summary, .. } = it;
            let standing = progress.of(it);
            json!({
                "name": name, "title": title, "chapter": chapter, "kind": kind, "summary": summary,
                "practice": kind.is_practice(), "file": folder::answer_path(it),
                "score": standing.score, "hints": standing.hints,
            })
        };
        let exercises: Vec<_> = self.course.exercises.iter().map(describe).collect();
        say(format!("{:#}", json!({ "version": Version, "exercises": exercises })));
        Ok(())
    }

    /// Says whether the exercise is solved.
    pub fn check(&self, name: Option<&str>) -> Result<bool> {
        let exercise = self.exercise(name)?;
        Ok(self.mark(&self.kit()?, exercise)?.score == 100)
    }

    fn mark(&self, kit: &Kit, exercise: &Exercise) -> Result<Mark> {
        let (answer, work) = (self.folder.answer(exercise)?, self.folder.work(exercise));
        let _lock = files::lock(&work)?;
        let threads = parallel::processors();
        let mark = Marker { kit, exercise, work: &work, threads }.mark(&answer)?;
        Progress::update(&self.folder.root, |progress| progress.record(exercise, mark.score))?;
        say(report::mark(exercise, &mark));
        Ok(mark)
    }

    /// Shows the hints that have been seen, and one more.
    pub fn hint(&self, name: Option<&str>) -> Result<()> {
        let exercise = self.exercise(name)?;
        let seen = Progress::update(&self.folder.root, |progress| progress.take_hint(exercise))?;
        for (number, hint) in (1..=seen).zip(&exercise.hints) {
            say(format!("{BOLD}Hint {number} of 3 for {}{BOLD:#}", exercise.name));
            say(format!("{}\n", hint.trim()));
        }
        Ok(())
    }

    pub fn reset(&self, name: &str) -> Result<()> {
        let exercise = self.course.find(name)?;
        let copies = self.folder.reset(exercise, &self.sources.root)?;
        copies.iter().for_each(|copy| say(format!("Your work is kept in {}", copy.display())));
        Progress::update(&self.folder.root, |progress| progress.record(exercise, 0))?;
        say(format!("{name} is back at its start."));
        Ok(())
    }

    /// Opens the viewer on a case, with the student's code in the compiler.
    pub fn view(&self, name: Option<&str>, case: Option<&str>) -> Result<()> {
        let exercise = self.exercise(name)?;
        let Some(stage) = &exercise.view else {
            bail!("the viewer cannot show this exercise: try `cutaway learn run`");
        };
        let folder = self.folder.of(exercise);
        let (program, flags): (_, Vec<_>) = match case {
            None if exercise.kind == Kind::Bug => (folder.join(EXPOSING_FILE), Vec::new()),
            _ => {
                let mut cases = exercise.cases.iter();
                let found = cases.find(|it| case.is_none_or(|name| it.name == name));
                let found =
                    found.with_context(|| format!("`{}` has no such case", exercise.name))?;
                (self.folder.write_case(exercise, found)?, found.flags.clone())
            }
        };
        let words = ["view", "--stage", stage].map(OsString::from).into_iter();
        let arguments = words.chain([program.into()]).chain(flags.into_iter().map(OsString::from));
        self.run(&exercise.name, &arguments.collect::<Vec<_>>())
    }

    /// Becomes `cutaway ARGUMENTS`, with the student's code in it. Returns only if it cannot.
    pub fn run(&self, name: &str, arguments: &[OsString]) -> Result<()> {
        let (exercise, kit) = (self.course.find(name)?, self.kit()?);
        let (answer, work) = (self.folder.answer(exercise)?, self.folder.work(exercise));
        ensure!(!arguments.is_empty(), "say what the compiler is to do, as in `run FILE.rs`");
        if exercise.kind == Kind::Bug && Progress::load(&self.folder.root)?.of(exercise).score > 0 {
            exercise
                .cases
                .iter()
                .try_for_each(|it| self.folder.write_case(exercise, it).map(drop))?;
        }
        let _lock = files::lock(&work)?;
        let compiler = match exercise.kind {
            Kind::Predict => kit.shipped(),
            _ => kit.compile(exercise, &answer.text, &work)?.map_err(|errors| {
                anyhow!("`{}` does not compile\n\n{errors}", exercise.answer_file())
            })?,
        };
        let mut command = Command::new(compiler);
        let (ours, the_programs) =
            arguments.split_at(arguments.iter().take_while(|it| *it != "--").count());
        command.args(ours);
        if exercise.build() != Build::Unit {
            command.args(&exercise.flags).arg("--sysroot").arg(&kit.sysroot);
        }
        Err(command.args(the_programs).exec()).context("cannot start your compiler")
    }
}
