//! The student's commands. Each but `init` works anywhere inside the folder that `init` made.

mod editor;
mod folder;
mod list;
mod progress;
mod report;
mod upgrade;
mod watch;
mod work;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::case::Case;
use crate::confinement::Confinement;
use crate::course::Course;
use crate::exercise::{Build, EXPOSING_FILE, Exercise, Kind};
use crate::kit::Kit;
use crate::mark::{Answer, Mark, Marker, Pace};
use crate::terminal::{BOLD, say, warn};
use crate::{Sources, files};
use folder::Folder;
use progress::Progress;
use work::Work;

pub struct Student {
    sources: Sources,
    folder: Folder,
    course: Course,
}

/// Makes a folder to work in, for `course` or else for the one that comes with cutaway.
pub fn init(sources: Sources, directory: &Path, course: Option<&Path>) -> Result<()> {
    let folder = Folder::create(directory, course, &sources)?;
    let student = Student::in_folder(sources, folder)?;
    for (_, why) in &student.course.stranded {
        warn(why);
    }
    say("Building the compiler that your code will be part of. Only the first time takes minutes.");
    student.kit()?;

    let count = student.course.exercises.len();
    let directory = report::quoted(directory);
    say(format!("Exercises ready: {count}. To start:\n\n    cd {directory}\n    cutaway learn"));
    Ok(())
}

impl Student {
    pub fn open(sources: Sources) -> Result<Student> {
        Student::in_folder(sources, Folder::around(&std::env::current_dir()?)?)
    }

    fn in_folder(sources: Sources, folder: Folder) -> Result<Student> {
        // A folder of a later cutaway's is refused here, before anything is written in it.
        Progress::load(&folder.root)?;
        let course = Course::load(&folder.own_course().unwrap_or(sources.exercises()), &sources)?;
        let student = Student { sources, folder, course };
        editor::describe(&student.folder, &student.all_work()?, &student.sources)?;
        Ok(student)
    }

    /// A student's own code, on their own machine, is run like any program of theirs.
    fn kit(&self) -> Result<Kit> {
        Kit::prepare(&self.sources, Confinement::Unconfined)
    }

    fn progress(&self) -> Result<Progress> {
        Progress::load(&self.folder.root)
    }

    fn work<'a>(&'a self, exercise: &'a Exercise) -> Result<Work<'a>> {
        Work::open(&self.folder, exercise, &self.sources.fingerprint)
    }

    fn all_work(&self) -> Result<Vec<Work<'_>>> {
        self.course.exercises.iter().map(|exercise| self.work(exercise)).collect()
    }

    /// The one with this name, or the one whose folder this is, or the one being worked on.
    fn exercise(&self, name: Option<&str>) -> Result<&Exercise> {
        if let Some(name) = name {
            return self.course.find(name);
        }
        let here = std::env::current_dir()?;
        if let Some(exercise) = self.course.all().find(|it| here.starts_with(self.folder.of(it))) {
            return self.course.find(&exercise.name);
        }
        self.progress()?.current(&self.course)
    }

    pub fn list(&self, as_json: bool) -> Result<()> {
        let rows = list::rows(&self.course, &self.all_work()?, &self.progress()?);
        say(if as_json { list::json(&rows) } else { list::table(&rows) });
        Ok(())
    }

    /// Says whether the file solves the exercise.
    pub fn check(&self, name: Option<&str>) -> Result<bool> {
        let exercise = self.exercise(name)?;
        Ok(self.mark(&self.kit()?, exercise)?.score == 100)
    }

    fn mark(&self, kit: &Kit, exercise: &Exercise) -> Result<Mark> {
        let mut work = self.work(exercise)?;
        let target = self.folder.target(exercise);
        let _lock = files::lock(&target)?;
        let marker = Marker { kit, exercise, work: &target, pace: Pace::Together };
        let mut mark = marker.mark(&work.answer()?)?;

        match &mark.problem {
            None => work.note_that_it_compiles()?,
            Some(_) if exercise.kind == Kind::Predict => {}
            Some(errors) => mark.problem = Some(self.explain_errors(kit, &mut work, errors)?),
        }
        let compiler = &self.sources.fingerprint;
        let standing = Progress::update(&self.folder.root, |progress| {
            progress.record(exercise, mark.score, compiler)
        })?;
        say(report::mark(&work, &mark, standing));
        Ok(mark)
    }

    /// What to say of a file that does not compile. It is `errors` only if they are the student's.
    fn explain_errors(&self, kit: &Kit, work: &mut Work, errors: &str) -> Result<String> {
        // Our own starters are tested with each release. A teacher's may be older than this one.
        if self.folder.own_course().is_some() {
            kit.compile_once(work.exercise, &work.exercise.starter)?;
        }
        if !work.age().is_untried {
            return Ok(errors.to_owned());
        }

        work.offer_starter()?;
        let log = self.folder.target(work.exercise).join("errors.txt");
        files::write(&log, format!("{errors}\n"))?;
        Ok(upgrade::does_not_compile(work, errors, &self.shown(&log)))
    }

    /// A path in the folder, as from its root.
    fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder.root).unwrap_or(path).display().to_string()
    }

    /// Shows the hints that have been seen, and one more.
    pub fn hint(&self, name: Option<&str>) -> Result<()> {
        let exercise = self.exercise(name)?;
        let seen = Progress::update(&self.folder.root, |progress| progress.take_hint(exercise))?;
        for (number, hint) in (1..=seen).zip(&exercise.hints) {
            say(format!("{BOLD}Hint {number} of 3 for {}{BOLD:#}", exercise.name));
            say(format!("{}\n", hint.trim()));
        }

        let work = self.work(exercise)?;
        if work.age().has_new_starter {
            say(upgrade::about_hints(&work));
        }
        Ok(())
    }

    /// It costs the score, unless it is how the student comes by the starter of a newer cutaway.
    pub fn reset(&self, name: &str) -> Result<()> {
        let exercise = self.course.find(name)?;
        let mut work = self.work(exercise)?;
        if !work.age().is_behind() {
            self.tell_of_copies(&work.reset()?);
            Progress::update(&self.folder.root, |progress| progress.start_again(exercise))?;
            say(format!("{name} is back at its start."));
            return Ok(());
        }

        self.tell_of_copies(&work.take_new_starter()?);
        if work.has_offer() {
            let offer = work.offer_path();
            say(format!(
                "You have edited {offer}, so it stays. Move it into place to go on with it."
            ));
        }
        let compiler = &self.sources.fingerprint;
        let standing = Progress::update(&self.folder.root, |progress| {
            progress.keep_score(exercise, compiler)
        })?;
        say(format!("{} is today's starter. Your score stays at {}.", work.path(), standing.score));
        Ok(())
    }

    fn tell_of_copies(&self, copies: &[PathBuf]) {
        for copy in copies {
            say(format!("What was there is kept in {}", self.shown(copy)));
        }
    }

    /// Opens the viewer on a case, with the student's code in the compiler.
    pub fn view(&self, name: Option<&str>, case: Option<&str>) -> Result<()> {
        let exercise = self.exercise(name)?;
        let Some(view) = &exercise.view else {
            bail!("the viewer cannot show this exercise: try `cutaway learn run`");
        };

        let mut arguments = ["view", "--stage", view].map(OsString::from).to_vec();
        if case.is_none() && exercise.kind == Kind::Bug {
            arguments.push(self.folder.of(exercise).join(EXPOSING_FILE).into());
        } else {
            let case = case_or_first(exercise, case)?;
            // A case begins with the function that it is about. Its `main` only calls that.
            let mut place = self.folder.write_case(exercise, case)?.into_os_string();
            place.push(":1");
            arguments.push(place);
            arguments.extend(case.flags.iter().map(OsString::from));
        }
        self.run(&exercise.name, &arguments)
    }

    /// Becomes `cutaway ARGUMENTS`, with the student's code in it. Returns only if it cannot.
    pub fn run(&self, name: &str, arguments: &[OsString]) -> Result<()> {
        let exercise = self.course.find(name)?;
        ensure!(!arguments.is_empty(), "say what the compiler is to do, as in `run FILE.rs`");
        // Once the fault is exposed, its cases give nothing away.
        if exercise.kind == Kind::Bug && self.progress()?.of(exercise).score > 0 {
            self.folder.write_cases(exercise)?;
        }

        let kit = self.kit()?;
        let _lock = files::lock(&self.folder.target(exercise))?;
        let mut command = Command::new(self.compiler(&kit, exercise)?);

        // What follows `--` is for the program that is run, so our flags go before it.
        let dashes = arguments.iter().position(|argument| argument == "--");
        let (for_compiler, for_program) = arguments.split_at(dashes.unwrap_or(arguments.len()));
        command.args(for_compiler);
        if exercise.build() != Build::Unit {
            command.args(&exercise.flags).arg("--sysroot").arg(&kit.sysroot);
        }
        Err(command.args(for_program).exec()).context("cannot start your compiler")
    }

    /// Builds the compiler that has the student's file in it.
    fn compiler(&self, kit: &Kit, exercise: &Exercise) -> Result<PathBuf> {
        if exercise.kind == Kind::Predict {
            return Ok(kit.shipped());
        }
        let mut work = self.work(exercise)?;
        let Answer { file, text, .. } = work.answer()?;
        match kit.compile(exercise, &file, &text, &self.folder.target(exercise))? {
            Ok(compiler) => {
                work.note_that_it_compiles()?;
                Ok(compiler)
            }
            Err(errors) => {
                let errors = format!("`{file}` does not compile\n\n{errors}");
                bail!(self.explain_errors(kit, &mut work, &errors)?)
            }
        }
    }
}

fn case_or_first<'a>(exercise: &'a Exercise, name: Option<&str>) -> Result<&'a Case> {
    let found = exercise.cases.iter().find(|case| name.is_none_or(|name| case.name == name));
    found.with_context(|| format!("`{}` has no such case", exercise.name))
}
